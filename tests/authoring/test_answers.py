"""Answers as hurried people type them. The cases are invented."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apps.authoring.engine.answers.syntax import clause
from apps.authoring.engine.answers.tracing import is_traceable
from apps.authoring.engine.answers.typed import read_typed
from apps.authoring.engine.lines import advise_line, verdict_on
from apps.authoring.engine.questions import BLANK, FORMS, LIKELY_RESULTS
from apps.evaluation.engine.suites.writer_cases import entry_of

DRAFTS = [
    ("Responsible for grant applications", {"action": "wrote them lol", "result": "won 4"},
     "Wrote grant applications, winning 4 of them"),
    ("Responsible for negotiating contracts", {"result": "cut costs 12%", "measure": "12 percent"},
     "Negotiated contracts, cutting costs by 12%"),
    ("Helped increase sales", {"result": "yes", "measure": "like 15% i think"},
     "Helped increase sales by about 15%"),
    ("Worked on the website", {"action": "redesigned it", "result": "more traffic", "measure": "40%"},
     "Redesigned the website, increasing traffic by 40%"),
    ("Prepared reports", {"scope": "weekly", "method": "excel", "result": "saved time", "measure": "5hrs/wk"},
     "Prepared reports weekly using Excel, saving 5 hours a week"),
    ("Wrote reports", {"result": "Excel", "scope": "saved 3 hours", "method": "10 reports"},
     "Wrote 10 reports using Excel, saving 3 hours"),
    ("Supervised staff", {"scope": "12", "result": "we cut overtime by 10%"},
     "Supervised 12 staff, helping to cut overtime by 10%"),
    ("Helped with the annual audit", {"action": "I reconciled the accounts"},
     "Reconciled the accounts for the annual audit"),
    ("Reviewed contracts", {"scope": "20 or so a month", "result": "turnaround went from 2 weeks to 3 days"},
     "Reviewed about 20 contracts a month, cutting turnaround from 2 weeks to 3 days"),
    ("Drove a forklift", {"result": "zero accidents", "measure": "3 years"},
     "Drove a forklift, with zero accidents in 3 years"),
    ("Responsible for loading trucks", {"action": "loaded", "scope": "12 trucks a night"},
     "Loaded 12 trucks a night"),
    ("Oversaw building projects", {"scope": "4 projects worth $12M", "result": "on time and under budget"},
     "Oversaw 4 building projects worth $12M, on time and under budget"),
    ("Mentored junior developers", {"scope": "4", "result": "two got promoted", "measure": "2"},
     "Mentored 4 junior developers, with two promoted"),
    ("Stocked shelves", {"scope": "3 stores", "result": "saved 3 hours a week"},
     "Stocked shelves across 3 stores, saving 3 hours a week"),
    ("Organized the tool crib", {"result": "less lost tools", "measure": "maybe half"},
     "Organized the tool crib, reducing lost tools by about half"),
    ("Trained apprentices", {"scope": "5", "result": "all 5 got certified"},
     "Trained 5 apprentices, with all 5 certified"),
    ("Translated manuals", {"scope": "600 pages", "result": "delivered ahead of schedule"},
     "Translated manuals (600 pages), delivering ahead of schedule"),
    ("Managed the stockroom", {"action": "losses fell 15%", "result": "set up weekly counts"},
     "Managed the stockroom and set up weekly counts, reducing losses by 15%"),
    ("Ordered paper", {"result": "saved $300 a month, 300 bucks"}, "Ordered paper, saving $300 a month"),
    ("Responsible for samples", {"action": "labelled them"}, "Labelled samples"),
    ("Delivered parcels", {"result": "never had an accident"},
     "Delivered parcels without an accident"),
    ("Worked with printers and suppliers", {"action": "got bids and negotiated rates"},
     "Obtained bids and negotiated rates with printers and suppliers"),
    ("Helped trainees", {"action": "showed them how to braze and read drawings"},
     "Showed trainees how to braze and read drawings"),
    ("Sold coffee", {"result": "raised my ticket average about $2"},
     "Sold coffee, raising the ticket average by about $2"),
    ("Ordered parts", {"result": "yes fewer out of stocks"},
     "Ordered parts, resulting in fewer out-of-stocks"),
    ("Wrote forecasts", {"result": "helped buyers plan stock budget"},
     "Wrote forecasts, helping buyers plan the stock budget"),
    ("Ran the blog", {"result": "grew traffic 20%", "method": "contests and giveaways"},
     "Ran the blog, growing traffic by 20% through contests and giveaways"),
    ("Worked on the app redesign", {"action": "drew the icons and picked colors"},
     "Drew the icons and picked colors for the app redesign"),
]  # fmt: skip


def written_cases():
    files = sorted(Path(__file__).with_name("typed_answers").iterdir())
    for block in (block for file in files for block in file.read_text("utf-8").strip().split("\n\n")[1:]):
        line, *rows = block.split("\n")
        answers = dict(row.split(": ", 1) for row in rows)
        yield line, answers, answers.pop("draft", None), answers.pop("again", "").split()


def advice(line, answers):
    entry = entry_of(line, answers)
    return advise_line(entry, entry.bullets[0], "en")


@pytest.mark.parametrize(("line", "answers", "draft"), DRAFTS)
def test_the_first_draft_takes_in_every_answer_and_is_not_offered_again(line, answers, draft):
    best = advice(line, answers).suggestions[0]
    assert (best.after, best.unused, best.dropped) == (draft, (), ())
    assert not advice(draft, answers).suggestions


@pytest.mark.parametrize(("line", "answers", "draft", "again"), list(written_cases()))
def test_ordinary_answers_are_used_or_asked_again(line, answers, draft, again):
    offered = advice(line, answers)
    shown = [(best.after, set(best.unused)) for best in offered.suggestions[:1]]
    assert shown == ([(draft, {answers[slot] for slot in again})] if draft else [])
    assert [question.slot for question in offered.questions if question.doubt] == again


def test_no_draft_keeps_a_weak_opening_whose_answer_was_not_used():
    offered = advice("Worked with the sales team", {"action": "led", "result": "cut costs by 5%"})
    assert not offered.suggestions and offered.questions[0].slot == "action"


def test_no_blank_counts_what_a_clause_is_about():
    questions = advice("Told housekeeping which rooms were free", {}).questions
    assert questions and not any(f"{BLANK} rooms" in question.sentence for question in questions)


@pytest.mark.parametrize("answer", ["yes", "idk lol", "not sure tbh", "a lot", "we never measured it", "n/a"])
@pytest.mark.parametrize("slot", ["result", "measure", "scope", "method"])
def test_a_non_answer_gives_no_draft_and_is_not_asked_again(slot, answer):
    offered = advice("Stocked shelves", {slot: answer})
    assert not offered.suggestions and slot not in [question.slot for question in offered.questions]


@pytest.mark.parametrize(
    ("line", "slot", "answer", "doubt"),
    [
        ("Assisted executive secretary in various tasks", "action", "organised", "unclear"),
        ("Worked with the sales team", "action", "led", "unclear"),
        ("Responsible for the front desk", "action", "greeted", "unclear"),
        ("Participated in meetings", "action", "presented", "unclear"),
        ("Stocked shelves", "result", "I think sales went up", "unsure"),
        ("Stocked shelves", "result", "my manager cut waste by 10%", "not_yours"),
        ("Stocked shelves", "result", "waste fell but that wasn't me", "not_yours"),
        ("Stocked shelves", "result", "the branch won a prize, no idea if thats connected", "not_yours"),
        ("Stocked shelves", "result", "our firm was later acquired for $9M", "not_yours"),
        ("Stocked shelves", "result", "hopefully it will cut waste", "not_yet"),
        ("Stocked shelves", "result", "sales rose 20% but it was Christmas", "unclear"),
        ("Worked on selling add-ons", "action", "made like $400 a week", "unclear"),
        ("Stocked shelves", "result", "sales didnt go up", "unclear"),
        ("Stocked shelves", "result", "the company grew 30%", "not_yours"),
        ("Stocked shelves", "result", "30%", "unclear"),
        ("Prepared reports for clients", "scope", "12", "unclear"),
        ("Responsible for laundry", "action", "washed dried folded", "unclear"),
        ("Responsible for animal care", "action", "medicated", "unclear"),
        ("Helped with the move", "action", "labeled whatever", "unclear"),
        ("Worked on cars", "action", "brakes, oil changes, diagnostics", "unclear"),
        ("Handled complaints", "action", "called them back the same day", "unclear"),
        ("Ran the club", "result", "waiting list by spring", "unclear"),
        ("Wrote care plans", "result", "rated good by inspectors", "unclear"),
        ("Issued tools", "result", "fewer went missing", "unclear"),
        ("Ran the shop", "result", "store closed in 2020", "unclear"),
        ("Ran the shop", "result", "was asked to leave", "unclear"),
        ("Ran the shop", "result", "sales went up mostly", "unclear"),
        ("Did nails", "result", "fully booked", "unclear"),
        ("Helped with pricing pages", "action", "sat in on some of it", "unclear"),
        ("Responsible for shipping labels", "action", "printed", "unclear"),
        ("Responsible for volunteers", "action", "recruited, DBS checked and did rotas", "unclear"),
        ("Tutored pupils", "action", "SAT math", "unclear"),
        ("Ran the shop", "result", "sales went down", "unclear"),
        ("Ran the shop", "result", "no change", "unclear"),
        ("Let flats", "result", "occupancy 81 to 93", "unclear"),
        ("Ran the front desk", "method", "weekly audits", "unclear"),
        ("Sorted parcels", "method", "my hands", "unclear"),
        ("Trained 5 clerks", "scope", "8 clerks", "unclear"),
    ],
)
def test_what_cannot_be_fitted_is_asked_again_first(line, slot, answer, doubt):
    offered = advice(line, {slot: answer})
    assert not offered.suggestions
    assert (offered.questions[0].slot, offered.questions[0].doubt) == (slot, doubt)


@pytest.mark.parametrize(
    ("line", "result", "measure"),
    [
        ("Ordered food", "less waste", "$8k a week"),
        ("Approved refunds", "fewer chargebacks", "up to $500 each"),
        ("Sent payments", "won early discounts", "300 a month"),
    ],
)
def test_a_figure_that_may_be_the_size_of_the_work_never_measures_its_result(line, result, measure):
    best = advice(line, {"result": result, "measure": measure}).suggestions[0]
    assert best.unused == (measure,) and not re.search(r"\d", best.after)


def test_a_bare_figure_is_not_how_far_the_lines_own_verb_moved_something():
    assert " by " not in advice("Raised purchase orders", {"measure": "$2m"}).suggestions[0].after


def test_only_a_vague_line_is_replaced_by_the_answer_and_it_is_named():
    best = advice("Worked on various jobs", {"action": "installed 30 bathrooms"}).suggestions[0]
    assert best.after == "Installed 30 bathrooms" and "jobs" in best.dropped


def test_a_bare_count_is_asked_again_where_it_may_count_what_the_line_named():
    offered = advice(
        "Worked with young offenders", {"action": "planned weekly trips to museums", "scope": "15"}
    )
    assert offered.suggestions[0].unused == ("15",)
    assert offered.questions[0].slot == "scope"


def test_an_ing_word_that_may_be_a_noun_is_never_made_a_verb():
    offered = advice("Helped with pricing pages", {"action": "wrote the copy"})
    assert not any(
        "help price" in draft.after or "Helped price" in draft.after for draft in offered.suggestions
    )
    assert offered.suggestions or offered.questions[0].slot == "action"


def test_a_line_with_no_verb_gets_no_draft_until_it_has_one():
    offered = advice("Blood draws", {"scope": "45 a day"})
    assert not offered.suggestions and offered.questions[0].slot == "action"


@pytest.mark.parametrize("line", ["Helped with the gala", "Diary management", "Kept the books"])
def test_an_answer_in_the_form_that_is_asked_again_fits(line):
    examples = {slot: re.findall("“(.+?)”", form) for slot, form in FORMS.items()}
    answers = {slot: found[0] for slot, found in examples.items()}
    best = advice(line, answers).suggestions[0]
    assert not best.unused and "cutting waiting times by 20%" in best.after


@pytest.mark.parametrize(
    ("typed", "parsed"),
    [
        ("built weekly schedule for new starters", "built a weekly schedule for new starters"),
        ("checked in guests and answered phone calls", "checked in guests and answered phone calls"),
        ("recruited 60 vols", None),
        ("tagged files for privacy reasons and stuff", None),
        ("washed, dried sheets and folded towels", None),
        ("sold pies door to door", None),
    ],
)
def test_a_clause_parses_whole_or_not_at_all(typed, parsed):
    assert clause(typed) == parsed


def test_the_example_that_a_question_shows_fits():
    for _cue, example in LIKELY_RESULTS:
        assert not advice("Ran the office", {"result": example}).suggestions[0].unused


@pytest.mark.parametrize(
    ("line", "slot"),
    [("Improved morale", "result"), ("Letters and parcels", "action"), ("Sutured wounds", "result")],
)
def test_the_first_question_shows_its_form_and_asks_for_a_missing_verb(line, slot):
    first = advice(line, {}).questions[0]
    assert first.slot == slot and "“" in first.hint


@pytest.mark.parametrize(
    ("line", "answers"),
    [
        ("Helped guests with their problems", {"action": "handled refunds"}),
        ("In charge of ordering stock", {}),
    ],
)
def test_a_refused_answer_takes_no_draft_away(line, answers):
    refused = "fewer calls went to the owner"
    kept = advice(line, {**answers, "result": refused}).suggestions[0]
    assert (kept.after, kept.unused) == (advice(line, answers).suggestions[0].after, (refused,))


def test_an_unknown_word_in_a_trades_term_is_not_made_a_product():
    assert read_typed("dye penetrant and zorvex", names_tools=True).pieces == ("dye penetrant and Zorvex",)


def test_one_bracket_holds_one_answer():
    best = advice("Cleaned offices", {"measure": "12 desks a night", "scope": "4000 sq ft"}).suggestions[0]
    assert (best.after, best.unused) == ("Cleaned offices (12 desks a night)", ("4000 sq ft",))


def test_a_verb_never_takes_a_colleague_as_its_object_even_in_anothers_wording():
    entry = entry_of("Assisted executive secretary in meetings", {"action": "organised"})
    assert not verdict_on(entry, entry.bullets[0], "Organised executive secretary in meetings").grounded


def test_tracing_refuses_what_was_not_typed():
    sources = ("Stocked shelves", ["waste went down 12%"])
    assert is_traceable("Stocked shelves, reducing waste by 12%", *sources)
    assert not is_traceable("Stocked shelves, reducing waste by $12", *sources)
    assert not is_traceable("Stocked shelves, reducing food waste by 12%", *sources)


def test_nothing_silly_is_asked():
    asked = {question.slot: question for question in advice("Answered phones", {}).questions}
    assert "measure" not in asked and "how many" not in asked["scope"].text.lower()
    assert asked["scope"].sentence == f"Answered phones ({BLANK})"


PIECES = st.sampled_from(sorted({answer for _, answers, _ in DRAFTS for answer in answers.values()}))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.sampled_from([line for line, _, _ in DRAFTS]),
    st.dictionaries(st.sampled_from(["action", "result", "measure", "scope", "method"]), PIECES),
)
def test_in_any_box_a_figure_is_in_the_draft_or_named_beside_it(line, answers):
    for draft in advice(line, answers).suggestions:
        shown = " ".join((draft.after, *draft.unused)).replace("two", "2")
        assert set(re.findall(r"\d+", " ".join(answers.values()))) <= set(re.findall(r"\d+", shown))
        assert not re.search(r"\b(?:lol|yes|i|we)\b|;", draft.after, re.IGNORECASE)
