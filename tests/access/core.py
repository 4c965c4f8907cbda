import uuid

from apps.core import runs
from tests.access.harness import EVERYONE, Route


def routes(world):
    run = runs.enqueue("tests.nothing", uuid.uuid4(), world.owner)
    return [
        Route("healthz", allowed=EVERYONE),
        Route("core:run", (run.pk,)),
        Route("core:retry", (run.pk,), method="post"),
    ]
