"""What a candidate would most likely choose, so that they need not."""

import re
import textwrap
import unicodedata

from apps.exports.engine.names import name_of
from apps.exports.engine.spans import text_of
from apps.exports.engine.wording import wording_for
from apps.language import phones
from apps.resumes.engine.model import Resume
from apps.resumes.engine.tree import visible

LETTER_COUNTRIES = {"us", "usa", "united states", "united states of america", "canada", "mexico", "méxico"}
NAME_CHARACTERS = 60
COMPANY_CHARACTERS = 40


def usual_paper(resume: Resume) -> str:
    if country := resume.basics.text("country"):
        return "letter" if country.casefold().replace(".", "") in LETTER_COUNTRIES else "a4"
    return "letter" if phones.NORTH_AMERICAN.fullmatch(resume.basics.text("phone")) else "a4"


def photo_is_customary(resume: Resume) -> bool:
    """And with it a date of birth and a nationality. We offer nothing that Resume Quality advises against."""
    from apps.scoring.engine.quality.conventions import omits_personal_details

    return not omits_personal_details(resume.basics, resume.language)


def usual_length(pages_uploaded: int) -> int | None:
    """A resume that came as one page leaves as one. A longer one may take what it needs."""
    return 1 if pages_uploaded == 1 else None


def file_stem(resume: Resume, document: str = "", company: str = "") -> str:
    """Such as "Ada-Okafor-Tolvane-Resume", which a recruiter and its owner can find again."""
    name = text_of(name_of(visible(resume).basics))[:NAME_CHARACTERS]
    document = document or wording_for(resume.language).document
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in company)
    employer = "".join(textwrap.wrap(" ".join(words.split()), COMPANY_CHARACTERS)[:1])
    return re.sub(r"[\s!-/:-@\[-`{-~]+", "-", f"{name} {employer} {document}").strip("-")
