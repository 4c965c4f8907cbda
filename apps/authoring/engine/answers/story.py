"""A line with all that the answers about it have added."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from apps.authoring.engine.answers.phrases import (
    content,
    inflected,
    repeats_itself,
)
from apps.authoring.engine.answers.typed import Doubt

Slot = Literal["action", "result", "measure", "scope", "method", "challenge"]
SLOTS: tuple[Slot, ...] = ("action", "result", "measure", "scope", "method", "challenge")
# Words that our own sentences add or drop, and so no sign that an answer says something new.
FILLER = re.compile(r"\b(?:used|went|took|did|had|whole|thing|everything|roughly|people)\b")


@dataclass(frozen=True, slots=True)
class Outcome:
    text: str
    # "cut waste", "fewer returns", "no injuries", "on time", "was named in 9 reviews", "every site opened"
    shape: Literal["done", "thing", "state", "aside", "honour", "sentence"]
    shared: bool = False  # "we" did it

    @property
    def credited(self) -> str:
        return f"helped to {inflected(self.text, 'base')}" if self.shared else self.text


@dataclass(frozen=True, slots=True)
class Story:
    action: str  # the line, with the candidate's own verb and counts in it
    scope: str = ""  # begins with its space or comma
    means: str = ""  # "using Excel"
    step: str = ""  # a second deed, in the past tense
    setting: str = ""  # "as captain of the team", where a deed has taken the line's place
    outcomes: tuple[Outcome, ...] = ()
    cause: str = ""  # "through weekly audits", which explains the one outcome
    challenge: str = ""
    topic: str = ""  # the line's own plural noun, which a bare count is taken to be about
    lacks_deed: bool = False  # they told us what they did, and we could not use it
    is_recast: bool = False  # the action has taken the place of some of the line's words
    is_open: bool = True  # the action is one plain clause, and so a phrase can follow it
    unfitted: Mapping[Slot, Doubt] = field(default_factory=dict)

    @property
    def phrases(self) -> tuple[str, ...]:
        """All that the answers add after the action."""
        results = (outcome.credited for outcome in self.outcomes)
        return tuple(
            filter(
                None,
                (
                    self.scope.strip(" ,"),
                    self.means,
                    self.step,
                    self.setting,
                    *results,
                    self.cause,
                    self.challenge,
                ),
            )
        )

    @property
    def text(self) -> str:
        return " , ".join((self.action, *self.phrases))

    @property
    def repeats(self) -> bool:
        return repeats_itself(self.text)

    def doubting(self, slot: Slot, doubt: Doubt) -> "Story":
        return replace(self, unfitted={slot: doubt, **self.unfitted})

    def says(self, text: str) -> bool:
        """Whether the text would add nothing."""
        return content(FILLER.sub("", text)) <= content(self.text)
