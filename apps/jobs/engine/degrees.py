"""Degree names and their order."""

import re

from apps.jobs.engine.rubric import DegreeLevel

_S = r"(?:['’]?s['’]?)?"
_TAIL = r"(?:[ -](?:level )?degrees?)?"
# Words match in any case; abbreviations only as they are written, since "as" and "ma" are words too.
_NAMES = {
    DegreeLevel.DOCTORATE: (
        r"doctora(?:te|l|t|do)|doutorado|doctor of \w+|ph\.? ?d|d\.?phil|terminal degree|juris doctor"
        r"|doktor\w*|dr\. ?(?:rer|phil|med|-ing)|pharm\.?d",
        r"Ed\.?D|Psy\.?D|Sc\.?D|DNP|DPT|DVM|DDS|DrPH|J\.?D|M\.D|MD(?= ?/| or | degree)",
    ),
    DegreeLevel.MASTER: (
        r"master(?:['’]s|s['’]?)|m[aá]ster(?= (?:of|degree|in|en|de|[12])\b|$)|(?:post-?)?graduate degree"
        r"|advanced degree|maestr[ií]a|mestrado|magister|diplom(?=[- ]ing)|dipl\.-\w+"
        r"|dipl[oô]me d['’]ingénieur",
        r"M\.? ?Sc|MSC|M\.?B\.?A|M\.?F\.?A|M\.?Eng|M\.?Ed|M\.?Phil|M\.?Tech|MRes|MAcc|MSN|MSW|MPH|MHA|MPA"
        r"|MCA|LL\.?M|M\.?S|M\.?A",
    ),
    DegreeLevel.BACHELOR: (
        rf"bachelor{_S}|baccalaureate|(?:undergraduate|college|university"
        r"|(?:four|4)[- ]year(?: college)?) degree|licenciatura|licenciad[oa]|licence (?=en|de|pro)"
        r"|grado (?=en)|bacharel\w*",
        r"B\.? ?Sc|BSC|B\.?B\.?A|B\.?F\.?A|B\.?Eng|B\.?Ed|B\.?Tech|B\.?Com|BSN|BScN|BSW|BSEE|BSME|BSCS"
        r"|BCA|LL\.?B|B\.E|B\.?S|B\.?A",
    ),
    DegreeLevel.ASSOCIATE: (
        rf"associate{_S}(?= (?:degree|of (?:applied|arts|science)|or bachelor))|associate['’]s"
        r"|(?:two|2)[- ]year(?: college)? degree|foundation degree|técnico superior|nursing diploma",
        r"ADN|ASN|AAS|A\.A\.S|A\.A|A\.S|AA(?= degree)|AS(?= degree)|HND|BTS",
    ),
    DegreeLevel.SECONDARY: (
        r"high ?school(?: (?:diploma|degree|graduate|education|equivalency))?|secondary school"
        r"|h\.?s\.? diploma|a[- ]levels|abitur|baccalauréat|bachillerato|realschul\w+|mittlere reife",
        r"G\.?E\.?D|GCSEs?",
    ),
}
DEGREE = re.compile(
    r"(?<![\w.])(?:"
    + "|".join(rf"(?P<{level.name}>(?i:{words})|{short})" for level, (words, short) in _NAMES.items())
    + rf")(?:(?<= )|(?![\w'’]))(?i:\.?{_TAIL[:-1]})?"
)


def level_of(match: re.Match[str]) -> DegreeLevel:
    return DegreeLevel[str(match.lastgroup)]


def degree_level(text: str) -> DegreeLevel | None:
    """The highest level that a degree's name states, such as "M.Sc. in Physics" or "Licenciatura"."""
    return max(map(level_of, DEGREE.finditer(text)), default=None)
