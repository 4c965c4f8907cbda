from collections import Counter
from dataclasses import dataclass, field

from apps.scoring.engine.policy import Policy
from apps.scoring.engine.result import Finding


@dataclass(frozen=True, slots=True)
class Fault:
    title: str
    message: str
    term: str = ""
    replacement: str = ""


@dataclass(slots=True)
class Tally:
    """Counts each check that is made, and keeps a finding for each that fails."""

    policy: Policy
    made: Counter[str] = field(default_factory=Counter)
    findings: list[Finding] = field(default_factory=list)

    def record(self, rule: str, target: str, fault: Fault | None, excerpt: str = "", key: str = "") -> None:
        """`key` tells apart several checks of one rule on one target."""
        self.made[rule] += 1
        if fault:
            impact, effort = self.policy.findings[rule]
            identity = ":".join(part for part in (rule, target, key) if part)
            self.findings.append(
                Finding(
                    identity, rule, "writing", target, fault.title, fault.message, impact, effort,
                    excerpt=excerpt, term=fault.term, replacement=fault.replacement,
                )
            )  # fmt: skip
