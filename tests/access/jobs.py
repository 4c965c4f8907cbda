from apps.jobs.postings import rubric_of
from tests.access.harness import Route


def routes(world):
    analysis = (world.analysis.pk,)
    dismissal = {"requirement": rubric_of(world.analysis.posting).requirements[0].id, "action": "dismiss"}
    return [
        Route("workspace:requirements", analysis),
        Route("workspace:posting", analysis),
        Route("workspace:change_requirement", analysis, method="post", data=dismissal),
        Route("workspace:suggest_requirements", analysis, method="post"),
    ]
