"""Decides how much a phrase matters from the words around it, and says which words decided."""

import re

from apps.jobs.engine.headings import Zone
from apps.jobs.engine.passages import Passage
from apps.jobs.engine.rubric import Importance
from apps.jobs.engine.voices import ASKING, Voice

CUE = re.compile(
    r"\b(?:(?P<waived>not (?:strictly |necessarily )?(?:required|necessary|needed|mandatory|essential"
    r"|a (?:must|requirement))|isn't (?:required|necessary|needed))"
    r"|(?P<ahead>preferably|ideally|bonus(?: points)? (?:for|if)|preference (?:\w+ ){0,3}?(?:for|to|in)"
    r"|prefer|plus if|(?:nice|great|good|helpful) if|idealerweise|idéalement|se valorará)"
    r"|(?P<wished>preferr?ed|preferable|(?:a|an|is) (?:\w+ ){0,2}?(?:plus|bonus|advantage"
    r"|asset)(?! manage)|pluses|(?:nice|good)[ -]to[ -]haves?|desired|desirable|advantageous|beneficial"
    r"|helpful|optional|would be (?:great|nice|ideal|useful|welcome)|(?:is|are) (?:ideal|useful|welcomed?)"
    r"|(?:big|huge|strong|definite) plus|appreciated|highly (?:valued|regarded)|von vorteil|wünschenswert"
    r"|deseable|un atout|un plus"
    r"|desejável)|(?P<demanded>required|requires?|must|mandatory|essential|minimum|at least|erforderlich"
    r"|imprescindible))\b",
    re.IGNORECASE,
)
NEGATED = re.compile(
    r"\bno (?:[\w/+#.-]+ ){0,5}?(?:experience|knowledge|degree|background|required|necessary|needed)\b"
    r"|\b(?:do not|don't|does not|doesn't|won't|will not|never) (?:\w+ )?(?:need|require|expect|have to"
    r"|use|be (?:using|writing))|\bno need\b|\bnot looking for\b|\bthis is not an?\b",
    re.IGNORECASE,
)
CLAUSE_END = re.compile(
    r";|, (?:although|though|while|however)\b| but (?!a? ?\w* ?plus|not|is|would|prefer|nice|a plus|desir"
    r"|help|high|strong)| - "
)
BRACKETS = re.compile(r"\([^()]*\)")
LIST_GOES_ON = re.compile(
    r"\b(?:and|or|etc)\b|^\W*(?:is|are|would|will|strongly|highly|but|\W*$)", re.IGNORECASE
)
NEW_DEMAND = re.compile(
    r"(?:,| and| with) (?=(?:\w+ ){0,2}(?:experience|knowledge|familiarity|exposure)\b)", re.IGNORECASE
)
SHORT_ITEM_WORDS = 3
CUE_CHARACTERS = 60

Verdict = tuple[Importance | None, str]


class Cues:
    """The cue words of one passage, each with the stretch that it rules."""

    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        self._reaches: list[tuple[int, int, Importance | None, str]] = []
        text = passage.text
        for bracket in BRACKETS.finditer(text):
            self._read_bracket(bracket)
        outside = BRACKETS.sub(lambda bracket: "_" * len(bracket[0]), text)
        start = 0
        for end in [*(match.end() for match in CLAUSE_END.finditer(outside)), len(text)]:
            self._read_clause(outside, start, end)
            start = end

    def at(self, position: int) -> Verdict:
        """An importance of None means that the posting says it is not needed."""
        for start, end, importance, cue in self._reaches:
            if start <= position < end:
                if importance is Importance.REQUIRED and not self._may_demand():
                    break
                return importance, cue
        passage = self.passage
        heading = "" if passage.zone is Zone.OPEN else passage.heading
        if passage.voice not in (Voice.ASKS, Voice.FRAGMENT):
            return Importance.CONTEXTUAL, heading if passage.zone in (Zone.DUTIES, Zone.STACK) else ""
        if passage.zone is Zone.PREFERRED:
            return Importance.PREFERRED, heading
        asking = ASKING.search(passage.text.lower())
        return Importance.REQUIRED, heading if passage.zone is Zone.REQUIRED else asking[0][
            :CUE_CHARACTERS
        ] if asking else ""

    def _may_demand(self) -> bool:
        """ "Prepare required reports" demands nothing, nor does "at least" under "Preferred"."""
        return self.passage.voice is Voice.ASKS and self.passage.zone is not Zone.PREFERRED

    def _read_bracket(self, bracket: re.Match[str]) -> None:
        text = self.passage.text
        rest = CUE.sub("", bracket[0])
        if rest != bracket[0] and not re.sub(r"(?i)\W|strongly|highly|but|is", "", rest):
            item_start = max(text.rfind(mark, 0, bracket.start()) for mark in ",;)") + 1
            self._read_clause(
                text[: bracket.start()] + " " + text[bracket.start() + 1 :], item_start, bracket.end()
            )
        else:
            self._read_clause(text, bracket.start() + 1, bracket.end())

    def _read_clause(self, text: str, start: int, end: int) -> None:
        cues = list(CUE.finditer(text, start, end))
        wish = next((cue for cue in cues if cue.lastgroup in ("wished", "ahead")), None)
        if (denial := NEGATED.search(text, start, end)) and not wish:
            self._reaches.append((denial.start(), end, None, denial[0]))
        demands = []
        for cue in cues:
            leads = len(text[start : cue.start()].split()) <= 1 and text[cue.end() : end].strip(" .,;)")
            if cue.lastgroup == "demanded":
                trails = cue[0].lower() in ("required", "mandatory", "essential", "must") and not leads
                trails = trails and not re.match(r" (?:have|be|hold|possess)", text[cue.end() :])
                demands.append((start, cue.end() if trails else end, Importance.REQUIRED, cue[0]))
                start = cue.end() if trails else start
            elif cue.lastgroup == "waived":
                if not wish:
                    self._reaches.append((_reach_back(text, start, cue.start()), cue.end(), None, cue[0]))
            elif (cue.lastgroup == "ahead" or leads) and text[cue.end() : end].strip(" .,;)"):
                self._reaches.append((cue.start(), end, Importance.PREFERRED, cue[0]))
            else:
                ahead = re.match(r" ?(?::|to have|that|if)", text[cue.end() :])
                reach = (_reach_back(text, start, cue.start()), end if ahead else cue.end())
                self._reaches.append((*reach, Importance.PREFERRED, cue[0]))
                start = cue.end()
        self._reaches += demands


def _reach_back(text: str, start: int, cue: int) -> int:
    """In "A, B and C preferred" the cue rules the list; in "A degree, MBA preferred" only the last part."""
    clause = re.sub(r"(?i),? (?:is |are )?not (?:required|necessary),? but.*", "", text[start:cue])
    fresh = [
        m.end()
        for m in NEW_DEMAND.finditer(clause)
        if re.search(r"(?i)years?|degree|experience", clause[: m.start()])
    ]
    if fresh and clause[fresh[-1] - 2] == ",":
        return start + fresh[-1]
    *earlier, last = clause.split(",")
    is_list = (
        len(earlier) > 1
        and len(earlier[-1].split()) <= SHORT_ITEM_WORDS
        and len(last.split()) <= SHORT_ITEM_WORDS + 1
    )
    if (
        not earlier
        or LIST_GOES_ON.search(last)
        or (is_list and not re.search(r"(?i)degree|master|bachelor", clause))
    ):
        return start
    return start + len(clause) - len(last)
