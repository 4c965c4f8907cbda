import uuid

from apps.core import runs
from tests.access.harness import EVERYONE, Route


def routes(world):
    run = runs.enqueue("tests.nothing", uuid.uuid4(), world.owner)
    return [
        *(Route(probe, allowed=EVERYONE) for probe in ("livez", "readyz", "healthz")),
        Route("metrics", allowed=frozenset()),  # it takes its own token
        Route("core:run", (run.pk,)),
        Route("core:retry", (run.pk,), method="post"),
    ]
