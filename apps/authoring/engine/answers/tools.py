"""The tools that an answer lists, each with its article."""

import re

from apps.authoring.engine.answers.names import MAKERS, TOOLS, is_implement, known_name
from apps.authoring.engine.answers.phrases import EVENTS, PEOPLE, is_plural, noun, with_article
from apps.authoring.engine.answers.syntax import things
from apps.authoring.engine.answers.word_classes import shape_of, words_of
from apps.authoring.engine.words import answer_words
from apps.language.frequency import is_english
from apps.language.skills.terms import skill_terms

PRACTICES, TECHNIQUES = answer_words("practices"), answer_words("techniques")
UNCOUNTED, KINDS = answer_words("uncounted_tools"), answer_words("kinds_of_system")
NO_TOOLS = (PRACTICES | PEOPLE | EVENTS | answer_words("no_tools")) - TOOLS - TECHNIQUES
VAGUE = frozenset(["tools", "equipment", "software", "computers", "machines", "apps"])
BETWEEN_TOOLS = re.compile(r",? and |, | / ")


def _is_garbled(name: str) -> bool:
    """Several tools with no comma between them, or one that lacks its capital."""
    terms, words = skill_terms(), name.split(" ")
    if concept := terms.lookup(name):
        is_plain = noun(words[-1]) in TOOLS | TECHNIQUES or is_plural(words[-1])
        return name.islower() and not concept.label.islower() and not is_plain
    if known_name(name) or (words[0] in MAKERS and len(words) < 4) or (len(words) == 2 and words[1] in KINDS):
        return False
    known = [word for word in words if not word.islower() and known_name(word)]
    known = known[:1] if words[-1] in TOOLS and len(words) == 3 else known  # "Frontline IEP software"
    is_run_on = len(words) > 2 and shape_of(words_of(name)) == "m" * len(words)
    is_run_on = is_run_on or (
        len(words) == 2
        and not known
        and all(word.istitle() and not is_english(word.lower()) for word in words)
    )
    is_run_on = is_run_on or sum(word.isupper() for word in words[:-1]) > 1
    return len(known) > 1 or is_run_on or ("/" in name and len(words) > 1)


def _is_name(name: str) -> bool:
    concept = skill_terms().lookup(name)
    has_no_capital = concept and concept.label == name and " " not in name and not is_english(name)
    return name.split(" ")[-1] not in TOOLS and bool(
        known_name(name) == name
        or has_no_capital  # "pytest"
        or re.fullmatch(
            "d?m+q?", shape_of(words_of(re.sub(r"(?<=[A-Z])S\b", "", name)))
        )  # "AWS" is no plural
        or re.fullmatch(r"[A-Z]\w+ for [a-z]+ing|[a-z]+\.js", name)
    )


def _tool(name: str) -> str | None:
    """A name, or a thing of a kind that one works with."""
    if re.fullmatch(r"\S+ (?:with|on) \S+", name):  # "Selenium with Java"
        return name if all(map(_is_name, name.split(" ")[::2])) else None
    if _is_garbled(name) or re.fullmatch(r"\d[\d,]* .*s", name):  # a count is the size of the work
        return None
    if _is_name(name):
        return with_article(name) if name in KINDS else name
    *before, head = name.split(" ")
    shape = shape_of(words_of(" ".join(before)))
    if name.removeprefix("the ") in VAGUE or noun(head) in NO_TOOLS:
        return None
    is_listed = noun(head) in TOOLS | TECHNIQUES or is_implement(head)
    if is_listed and re.fullmatch("d?[qv]?[anmg]{0,3}", shape):
        if "d" in shape or is_plural(head) or head in UNCOUNTED | TECHNIQUES:
            return name
        is_named = shape.startswith("m") and head in ("app", "method", "platform", "portal", "system")
        return f"the {name}" if is_named else with_article(name)
    is_tool = (
        re.match("an? |[A-Z]", name)
        or is_plural(head)
        or (skill_terms().lookup(name) and not name.endswith("ing"))
    )
    return things(name, "a") or name if is_tool and things(name, "") and "p" not in shape else None


def tools_in(text: str) -> list[str]:
    """All of them, or none. A way of working counts as one beside a tool: "Excel and weekly audits"."""
    items = [item for item in BETWEEN_TOOLS.split(text) if item]
    tools = [_tool(item) for item in items]
    if any(tools):
        tools = [
            tool or (things(item) if item.endswith("s") and noun(item.split(" ")[-1]) in PRACTICES else None)
            for item, tool in zip(items, tools, strict=True)
        ]
    for index, item in enumerate(items[1:], 1):  # "a drain snake and camera" share their article
        if " " not in item and re.match(r"an? \S+ ", items[index - 1]) and tools[index] and len(items) == 2:
            tools[index] = item
    return list(filter(None, tools)) if all(tools) else []


def described_tool(text: str) -> str | None:
    """After "used", any plain noun phrase is what they used."""
    is_plain = " " in text and "p" not in shape_of(words_of(text))
    return things(text, "a") if is_plain and not any(map(_is_garbled, BETWEEN_TOOLS.split(text))) else None
