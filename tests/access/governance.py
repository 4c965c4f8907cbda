from apps.governance.evidence import record_evaluation
from tests.access.harness import EVERYONE, Route

ADMIN = frozenset({"admin"})


def routes(world):
    report = record_evaluation("report.json", b"{}", [])
    signature = {"action": "waive", "name": "Ada", "roles": "product", "reason": "Trial", "reviewed": "-"}
    return [
        Route("governance:gates", allowed=ADMIN),
        Route("governance:claims", allowed=ADMIN),
        Route("governance:gate", ("latex",), ADMIN),
        Route("governance:gate", ("latex",), ADMIN, "post", signature),
        Route("governance:report", (report.pk,), ADMIN),
        Route("governance:truth_contract", allowed=EVERYONE),
    ]
