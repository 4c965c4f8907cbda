"""The first draft of a letter, from a resume, its alignment with a posting, and the candidate's answers."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from apps.authoring.engine.relevance import relevance_of
from apps.authoring.engine.strengths import standing_of
from apps.exports.engine.names import signature_of
from apps.jobs.engine.rubric import Rubric
from apps.language.detect import language_of
from apps.language.languages import CODES
from apps.letters.engine import background, examples, links, names
from apps.letters.engine.articles import is_terse
from apps.letters.engine.letter import Answers, Job, Letter, Sentence, Structure
from apps.letters.engine.reasons import reasons_in
from apps.letters.engine.structures import is_far_from, is_same_role, usual_structure
from apps.letters.engine.telling import Teller
from apps.letters.engine.wording import variant_of, wording_for
from apps.resumes.engine.language import language_of_resume
from apps.resumes.engine.model import Resume
from apps.resumes.engine.tree import visible
from apps.scoring.engine.result import Result

NO_EXAMPLES = (
    "No line of your resume could be told as an example, so the letter is short. "
    "Add a sentence about something that you have done."
)
TERSE = (
    "Your resume leaves out “a” and “the”. We put back those that we could: read the letter for any others."
)
OTHER_LANGUAGE = "The letter is in the language of your resume, and the posting is in another."
UNKNOWN_LANGUAGE = "We cannot write in the language of your resume, so the letter is in English."

Paragraph = Sequence[Sentence | None]


def draft_letter(
    resume: Resume,
    job: Job,
    rubric: Rubric,
    result: Result,
    answers: Answers,
    structure: Structure | None = None,
) -> Letter:
    """`result` is this resume's score for the posting. What is hidden in the resume is not seen."""
    resume = visible(resume)
    resume = replace(resume, language=language_of_resume(resume))
    wording, variant = wording_for(resume.language), variant_of(job.posting)
    as_of, alignment = date.fromisoformat(result.as_of), result.job_alignment
    standing, relevance = standing_of(resume, as_of), relevance_of(resume, result)
    structure = structure or usual_structure(resume, standing, rubric, alignment, as_of)
    role, company = (
        names.unshouted(names.usable(job.role)),
        names.organisation(names.usable(job.company), wording),
    )

    inputs = "\n".join([job.posting, *(fact.text for fact in resume.facts())])
    why_employer = reasons_in(answers.why_employer, "why_employer", wording, company, inputs)
    why_now = reasons_in(answers.why_now, "why_now", wording, company, inputs)

    is_new_work = structure in ("graduate", "career_change")
    chosen = (
        examples.choose(resume, relevance, wording, as_of, is_new_work=is_new_work)
        if resume.language in CODES
        else []
    )
    degree = background.highest_degree(resume, as_of)
    studies = background.studies(standing.studies or degree, wording, as_of)
    is_changing, is_far = structure == "career_change", is_far_from(alignment)
    is_same_work = not is_changing and is_same_role(standing, alignment)
    work = background.job(standing, resume, wording, as_of, variant // 7, with_years=is_same_work)
    if structure == "graduate" and studies:
        work = None

    # Far from the job, a shared word is more often chance than experience.
    may_claim = rubric.language == wording.code and not is_far
    shown = {each.line.text: links.shown_in(each.line, relevance, wording) for each in chosen if may_claim}
    teller = Teller(resume, wording, as_of, variant, standing.role if work else None, chosen, shown)
    body, studies_lead = teller.paragraphs(), structure in ("graduate", "academic")
    title = names.common_noun(names.short_role(role), wording)
    opening: Paragraph = [
        Sentence(wording.say("applying", variant, role=title, company=company)),
        work,
        studies if studies_lead else None,
        background.courses(standing.studies or degree, relevance, wording)
        if structure == "graduate"
        else None,
        Sentence(wording.say("changing_with_examples" if body else "changing", variant))
        if is_changing
        else None,
        *(why_now.sentences if is_changing else ()),
        teller.asked(),
    ]

    said = " ".join(sentence.text for paragraph in body for sentence in paragraph)
    only_asked = is_changing or is_far
    credentials = background.credentials(resume, relevance, as_of, only_asked=only_asked)
    is_told = any(each.entry is standing.role for each in chosen)
    qualifications: Paragraph = [
        None if work or is_told else background.job_beside_studies(standing, wording, as_of),
        *(background.publication(resume, relevance, wording) if structure == "academic" else ()),
        *background.qualifications(None if studies_lead else studies, credentials, wording, variant),
        background.skills(resume, relevance, wording, said, variant, only_asked=only_asked or is_new_work),
        background.spoken(resume, relevance, wording),
    ]
    reasons = [*why_employer.sentences, *(() if is_changing else why_now.sentences)]
    offer = wording.say(
        "offer" if structure == "experienced" else f"offer_{structure}",
        variant // 11,
        company="" if reasons else company,
    )
    farewell = [Sentence(offer), Sentence(wording.say("thanks", variant // 13))]
    ending: list[Paragraph] = [reasons, farewell] if len(reasons) > 1 else [[*reasons, *farewell]]
    drafted: list[Paragraph] = [opening, *body, qualifications, *ending]
    paragraphs = list(filter(None, map(_printed, drafted)))

    name = signature_of(resume.basics)
    blocks = [
        wording.say("subject", role=role),
        wording.say("greeting_academic" if structure == "academic" else "greeting"),
        *(" ".join(sentence.text for sentence in paragraph) for paragraph in paragraphs),
        f"{wording.say('closing')}\n{name}".strip(),
    ]
    notices = [*why_employer.notices, *why_now.notices]
    if resume.language not in CODES:
        notices.append(UNKNOWN_LANGUAGE)
    elif language_of(job.posting, unsure=wording.code) != wording.code:
        notices.append(OTHER_LANGUAGE)
    if not chosen:
        notices.append(NO_EXAMPLES)
    if wording.code == "en" and is_terse([(each.line.text, each.clauses[0].text) for each in chosen]):
        notices.append(TERSE)
    citations = {each.text: each.facts for paragraph in paragraphs for each in paragraph if each.facts}
    return Letter("\n\n".join(blocks), wording.code, structure, citations, tuple(notices))


def _printed(paragraph: Paragraph) -> list[Sentence]:
    """With no second full stop after "Inc."."""
    return [replace(each, text=re.sub(r"\.\.$", ".", each.text)) for each in paragraph if each]
