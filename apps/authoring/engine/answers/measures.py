"""A figure, put into the result that it measures. One that could measure two things has no place."""

import re
from dataclasses import replace

from apps.authoring.engine.answers.amounts import BOUND, DIRECTED, NUMBER, RATE, UNIT, WHEN, amount_of
from apps.authoring.engine.answers.changes import CHANGES, MULTIPLYING, as_change
from apps.authoring.engine.answers.outcomes import LEVELS
from apps.authoring.engine.answers.phrases import CONJUNCT, figures, head_of, is_plural, noun, verb_of
from apps.authoring.engine.answers.shorthand import PERIOD
from apps.authoring.engine.answers.story import Outcome
from apps.language import quantities

LIKELY_LEVEL_PERCENT = 70
CHANGE = re.compile(
    r"%|\dx\b|\b(?:half|third|^by)\b|(?<!\d )a quarter$|(?:point|level|grade)s?(?: on average)?$"
)
SPENT = re.compile(r"(?:costs?|revenue|spend\w*|expenses|fees|bills?|losses|times?|hours)$")
COMPARATIVE = re.compile(r"((?:made|got) .+?)(?<!much) (faster|quicker|sooner|earlier|cheaper|shorter)")
EARNED = re.compile(r"(brought in|generated|drove|won) ((?:new |extra )?(?:revenue|sales|business|funding))")
SHARE_OF = re.compile(
    r"(hit|met|passed|got|delivered|shipped) (?:the )?(quota|target|\w+s(?: \w+)? on time|inspections)"
)
MONEY, TIME = re.compile(r"[$€£]"), re.compile(r"\bms\b|second|minute|hour|day|week")


def _saved(done: str, figure: str) -> str | None:
    """ "Saved time" and "5 hours a week"."""
    general = re.fullmatch(
        r"((?:saved|raised|freed up)(?: \w+| the \w+)??) (?:some )?(time|money)((?: (?:for|on) .+)?)", done
    )
    amount = (amount_of(figure) or "").removeprefix("by ")
    if not general or amount.startswith(("from ", "to ")):
        return None
    fits = (
        re.search(rf"\b{UNIT}\b", re.sub(RATE, "", amount))
        if general[2] == "time"
        else MONEY.search(amount) or re.fullmatch(rf"{NUMBER}(?:(?<![%x]){RATE}|(?<=k))", amount)
    )
    return f"{general[1]} {amount}{general[3]}" if fits else None


def how_far(done: str, figure: str) -> str | None:
    amount = amount_of(figure)
    if LEVELS.search(done) and (end := re.fullmatch(r"(?:now|up to) ([789]\d(?:\.\d+)?%|100%)", figure)):
        amount = f"to {end[1]}"
    if not amount or re.search(r" (?:by|to) |^raised money", done):
        return None
    if verb_of(done) not in CHANGES:
        return f"{done} {amount}" if verb_of(done) in MULTIPLYING and amount.startswith("from ") else None
    share = next(iter(quantities.amounts(figure)), None)
    is_high = (
        re.fullmatch(rf"{BOUND}[\d.]+%", figure) and share and (share.value or 0) >= LIKELY_LEVEL_PERCENT
    )
    if is_high and LEVELS.search(done) and amount.startswith("by "):  # it may be where it ended
        return None
    # A bare "$8k a week" may be the size of the work, and a bare "40" what is left.
    has_unit = MONEY.search(figure) or TIME.search(re.sub(RATE, "", figure))
    is_its_unit = has_unit and (not re.search(RATE, figure) or SPENT.search(done))
    is_change = (
        is_its_unit or not amount.startswith("by ") or CHANGE.search(figure) or DIRECTED.fullmatch(figure)
    )
    return f"{done} {amount}" if is_change else None


def _inside(done: str, figure: str) -> str | None:
    """Where the result has a plain place for it: "30% faster", "$9k in revenue", "95% of orders on time"."""
    if (way := COMPARATIVE.fullmatch(done)) and re.fullmatch(rf"{NUMBER}(?:(?<=[%x])| {UNIT})", figure):
        return f"{way[1]} {figure} {way[2]}"
    if (earned := EARNED.fullmatch(done)) and re.fullmatch(rf"{BOUND}[$€£]\S+(?: million)?", figure):
        return f"{earned[1]} {figure} in {earned[2]}"
    whole = SHARE_OF.fullmatch(done)
    is_share = re.fullmatch(rf"{BOUND}(?:[5-9]\d|1\d\d)(?:\.\d)?%", figure)
    return f"{whole[1]} {figure} of {whole[2]}" if whole and is_share else None


def _how_many(done: str, figure: str) -> str | None:
    """ "Won contracts" and "4", or what they were worth."""
    verb, thing = re.findall(r"^(brought in|signed up|\S+) ?(.*)", done)[0]
    money = re.fullmatch(
        rf"(?:worth )?({BOUND}[$€£]\S+(?: million)?(?: (?:in )?total| in [a-z]+)?)(?: worth)?", figure
    )
    if (
        money
        and verb_of(verb) in ("catch", "close", "find", "land", "secure", "sign", "win")
        and not re.search(r"\b(?:of the|award|cup|league|place|title)\b", thing)
        and not (MONEY.search(done) or re.search(r" (?:before|after|at|with|for|on) ", done))
    ):
        return re.sub(
            rf"(?: last {PERIOD}|{WHEN})?$", lambda when: f" worth {money[1]}{when[0]}", done, count=1
        )
    count = re.fullmatch(rf"({NUMBER}(?: (?:out )?of \d+)?)(?: ([a-z]+))??({RATE})?", figure)
    head = head_of(thing)
    if (
        not count
        or re.search(r"[%$€£]|\dx|^0", figure)
        or verb_of(verb) in CHANGES | {"eliminate"}
        or figures(done)
    ):
        return None
    named = re.sub(r"^(?:the|some|more|several|many) ", "", thing)
    is_same = (
        is_plural(head) and noun(count[2] or head) == noun(head) and not re.match("all |most |up |in ", named)
    )
    return f"{verb} {count[1]} {named}{count[3] or ''}" if is_same else None


def _with_period(done: str, figure: str) -> str | None:
    """The figure again, now with its currency, its whole or its period: "saved $300" and "$300 a month"."""
    bare = next(iter(quantities.numbers(done)), None)
    if bare and re.fullmatch(rf"{re.escape(bare.text)} (?:out )?of \d+", figure) and " of " not in done:
        return done.replace(bare.text, figure, 1)
    if bare and not bare.unit and re.fullmatch(r"[$€£]\S+", figure):  # "raised 40k" and "$40,000"
        is_that_sum = [bare.value] == [number.value for number in quantities.numbers(figure)]
        return done.replace(bare.text, figure) if is_that_sum else None
    again = re.fullmatch(rf"({NUMBER})?({WHEN}|{RATE})", figure) or re.fullmatch(rf"()({WHEN})", f" {figure}")
    is_same = again and figures(again[1] or "") <= figures(done) and not re.search(rf" in |{RATE}", done)
    return done + again[2] if again and is_same else None


def measured(outcome: Outcome, figure: str) -> Outcome | None:
    text = outcome.text
    if text.endswith((" funded", " awarded")) and re.fullmatch(rf"{BOUND}[$€£]\S+ (?:in )?total", figure):
        return None if MONEY.search(text) else replace(outcome, text=f"{text} ({figure})")
    if outcome.shape in ("honour", "sentence"):
        return None
    if outcome.shape == "state" or text.startswith("without "):
        period = re.fullmatch(rf"(?:in |for )?({NUMBER} (?:{PERIOD}s|audits|inspections))", figure)
        return replace(outcome, text=f"{text} in {period[1]}") if period and not figures(text) else None
    done = text if outcome.shape == "done" else as_change(text)
    if not done or len(CONJUNCT.split(done)) > 1:
        return None
    is_run = re.fullmatch(rf"\d+ {PERIOD}s (?:running|in a row|straight)|every (?:time|{PERIOD})", figure)
    if (
        is_run
        and verb_of(done) in ("beat", "exceed", "hit", "meet", "pass", "reach", "win")
        and not figures(done)
    ):
        return replace(outcome, text=f"{done} {figure}")
    joins = (_with_period, _how_many) if figures(done) else (_saved, how_far, _inside, _how_many)
    said = next(filter(None, (join(done, figure) for join in joins)), None)
    return Outcome(said, "done", outcome.shared) if said else None
