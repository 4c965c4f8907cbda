"""The shape of a short phrase: its verb, its noun, and its figures."""

import re
from collections.abc import Sequence
from itertools import pairwise

from apps.authoring.engine.grammar import (
    BEFORE_OBJECT,
    INFLECT,
    NOUN_LIKE,
    ONLY_VERBS,
    Form,
    from_gerund,
)
from apps.authoring.engine.words import answer_pairs, answer_words, meaning, word_set
from apps.language import dictionary, quantities, spelling, verbs
from apps.language.frequency import is_common, is_english
from apps.language.function_words import AUXILIARIES, FUNCTION_WORDS, PREPOSITIONS
from apps.language.skills.terms import skill_terms
from apps.language.stems import singular, stem
from apps.language.words import PROSE_WORD

PEOPLE, PLACES, EVENTS = answer_words("people"), answer_words("places"), answer_words("events")
DESCRIBING, OTHER_PAST = answer_words("describing"), answer_pairs("other_past")
PRESENT, COMPOUND_HEADS = answer_words("present"), answer_words("compound_heads")
ONE_THING = tuple(answer_words("one_thing"))
ALWAYS_ONE = (PEOPLE | PLACES | EVENTS | answer_words("products")).union(ONE_THING)
NO_ARTICLE = re.compile(
    r"(?:ing|ware|tion|ment|ance|ence|ship|back|work|mail|data|phone|media|research|analysis|care|play|prep)$"
)
NOT_DONE_TO_PAPERS, PAPERS = answer_words("done_to_people") | {"market"}, answer_words("created") | {"email"}
NEVER_LAST = frozenset(["and", "or", "the", "a", "an", "of", "to", "by", "from", "with", "for"])
AFTER_HEAD = (
    PREPOSITIONS | word_set("period_adverbs") | {",", "and", "that", "who", "a", "an", "each", "every"}
)
LONGEST_PHRASE_WORDS = 20
SUBJECT = re.compile(
    r"(?:(?:and|also|then|plus) )?(?:(?P<shared>we|(?:the|our|my) (?:whole )?(?:team|crew))"
    r"|(?P<own>i)|it|this|that|(?:it )?now)"
    r"(?:'ve|'d| have| had(?= \w+ed ))? (?:(?:also|then|all|always|finally|even) )?"
    r"|(?:and|also|then|plus) ",
    re.IGNORECASE,
)
UNPRINTABLE = re.compile(
    r"(?<![\w-])(?:i|me|my|we|(?-i:us)|our|you|your|(?-i:(?:^|and |, )it)|s?he|him|her|his|of that|this|these"
    r"|those|stuff|thing(?:s|y|ies)?|guys?|crap\w*|damn|shit\w*"
    r"|gonna|wanna|cool|awesome|crazy|pretty|a ton|tons|loads of|a lot|lots|a bunch|a bit|whatever|something"
    r"|dodgy|sketchy|messy|junk|useless|stupid|dumb|annoying|boring|weird|awful|huge|super"
    r"|like|ok|okay|yes|idk|dunno|\w+n't|im|ive)(?![\w-])|(?<!\d):"
    r"|[?!;=()\[\]{}<>\"*]|\b(\w+) \1\b",
    re.IGNORECASE,
)
VOWEL_SOUND = re.compile(r"[$€£]?(?:8|1[18](?![0-9]))|(?!one|eu|Eu)[aeioAEIO]|u(?!ni|s)|[AEFHILMNORSX][A-Z]")
CONJUNCT = re.compile(r"(,? and (?:then )?|,? then |, )")
WITH_MANNER = re.compile(r"((?:deep|double|fine|cold|spot|hand|pre|colou?r|leak|line|e|re|self|cross)-)(\w+)")
KIN = r"(?:father|mother|mum|mom|dad|son|daughter|wife|husband|sister|brother|grand)"
RELATIVE = re.compile(r"\b(?:that|who|which|what|where|how|so)\b")
DEPENDENT = re.compile(
    r"\b(?:that|who|which|when|where|how|so|until|before|(?<!ooked )(?<!ook )after(?![ -](?:school|hours)))\b"
)


def base_of_past(word: str) -> str | None:
    """Also of verbs that no list has, such as "mopped"."""
    if form := verbs.form_of(word):
        return form.base if form.tense in ("past", "either") else None
    if manner := WITH_MANNER.fullmatch(word):
        return (base := base_of_past(manner[2])) and manner[1] + base
    if word.startswith("re") and word not in dictionary.known() and (base := base_of_past(word[2:])):
        return f"re{base}"
    if not word.endswith("ed") or (word.endswith("eed") and word not in ("freed", "agreed")):
        return OTHER_PAST.get(word)
    known = dictionary.known()
    if word not in known and re.fullmatch(r"[a-z]{4,}(?:at|i[sz]|typ)ed", word):  # "cannulated"
        return None if spelling.correction(word) else word[:-1]
    guesses = (word[:-1], word[:-2], word[:-3], f"{word[:-3]}y")
    is_verb = (word in known and f"{word[:-2]}ing" in known) or word.endswith(("ied", "eed"))
    bases = sorted((base for base in guesses if len(base) > 2 and base in known), key=is_common, reverse=True)
    return next((base for base in bases if verbs.past(base) == word), None) if is_verb else None


def is_compound(word: str) -> bool:
    """Of two common words, as "stocktake" is."""
    return any(is_common(word[:cut]) and is_common(word[cut:]) for cut in range(4, len(word) - 2))


def base_of_gerund(word: str) -> str | None:
    if form := verbs.form_of(word):
        return form.base if form.tense == "gerund" else None
    return base_of_past(f"{word[:-3]}ed") if word.endswith("ing") else None


def is_past(word: str) -> bool:
    return base_of_past(word) is not None


def verb_of(phrase: str) -> str:
    """The base of the past tense that opens the phrase, if one does."""
    return base_of_past(phrase.split(" ")[0].rstrip(",").lower()) or ""


def inflected(phrase: str, form: Form) -> str:
    """A phrase in the past tense, in another form: "cutting waste and saving $40"."""
    if form == "past":
        return phrase
    if adverb := re.match(
        r"(?:always|never|rarely|consistently|mostly|usually|nearly|almost|more than) ", phrase
    ):
        return adverb[0] + inflected(phrase[adverb.end() :], form)
    parts, ends_list = CONJUNCT.split(phrase), False
    for index in range(0, len(parts), 2):
        first, space, rest = parts[index].partition(" ")
        describes = index and first in DESCRIBING and rest.split(" ")[0] not in BEFORE_OBJECT
        base = base_of_past(first) if ends_list or not describes else None
        ends_list = bool(base and index and parts[index - 1] == ", ")  # so the next part is a deed too
        if base:
            doing, *after = rest.split(" ")
            if form == "gerund" and base in ("begin", "start") and (started := base_of_gerund(doing)):
                rest = " ".join(["to", started, *after]) if after and after[0] not in PREPOSITIONS else rest
            is_british = form == "gerund" and first.endswith("lled")  # "labelled" keeps its spelling
            parts[index] = (f"{first[:-2]}ing" if is_british else INFLECT[form](base)) + space + rest
        if RELATIVE.search(rest):
            break
    return "".join(parts)


def as_help(done: str) -> str:
    """What "we" did, as the candidate's share of it."""
    return done if verb_of(done) == "help" else f"helped {inflected(done, 'base')}"


def _from_doing(phrase: str) -> str | None:
    """ "Mopping floors and emptying bins", where each part has its object. Not "marketing campaigns"."""
    parts = CONJUNCT.split(phrase)
    for index in range(0, len(parts), 2):
        first, _, rest = parts[index].partition(" ")
        base, head = base_of_gerund(first), head_of(rest)
        is_name = base in NOUN_LIKE and (noun(head) in COMPOUND_HEADS or not is_plural(head))
        is_name = is_name or (base in NOT_DONE_TO_PAPERS and noun(head) in PAPERS)  # "onboarding emails"
        if not base or not rest or is_name or rest.startswith("of "):
            return None
        parts[index] = f"{verbs.past(base)} {rest}"
    return "".join(parts)


def as_past(phrase: str, *, is_verb: bool = False) -> str | None:
    """A verb phrase in the past tense, or None if it may be something else. `is_verb`: it followed "I"."""
    first, _, rest = phrase.partition(" ")
    following = rest.split(" ")[0]
    if verb_of(phrase):
        return (
            None
            if first in DESCRIBING - {"automated"} and not (is_verb or following in BEFORE_OBJECT)
            else phrase
        )
    form = verbs.form_of(first.rstrip(","))
    if base_of_gerund(first.rstrip(",")):
        if base_of_gerund(following) or following in ("went", "was", "rose", "fell"):  # "rating went up"
            return None
        is_sure = is_verb or form or following in BEFORE_OBJECT  # not "bounding boxes"
        return from_gerund(phrase, "past") or (_from_doing(phrase) if is_sure else None)
    if following == "time" and not is_verb:  # "handle time"
        return None
    if not form or not (is_verb or following in BEFORE_OBJECT | {"them"} or first in ONLY_VERBS):
        return None
    parts = CONJUNCT.split(phrase)
    for index in range(0, len(parts), 2):
        word, space, after = parts[index].partition(" ")
        found = verbs.form_of(word)
        if found and found.tense == form.tense and (after or index < len(parts) - 1 or not index):
            parts[index] = verbs.past(found.base) + space + after
    return "".join(parts)


def without_subject(piece: str) -> tuple[str | None, bool]:
    """What was done, in the past tense, and whether "we" did it."""
    subject = SUBJECT.match(piece)
    rest = piece[subject.end() :] if subject else piece
    rest = re.sub(
        r"^(?:was the (?:one|person) (?:who|that) |(?:managed|was able|were able|had) to )", "", rest
    )
    done = as_past(rest, is_verb=bool(subject) or rest != piece)
    return done, bool(subject and subject["shared"])


def _is_finite(before: str, word: str, following: str) -> bool:
    if word in AUXILIARIES - {"it", "they", "them", "there", "i", "we", "me", "us", "be", "being", "been"}:
        return before != "to"
    if before.lower() in FUNCTION_WORDS - {"all", "them", "they", "both", "most"} or before.endswith(","):
        return False
    if is_past(word):
        return word not in DESCRIBING or is_plural(before)
    if is_plural(before) or before in ("they", "now"):
        return word in PRESENT and bool(following)
    return word in map(verbs.third_person, PRESENT) and bool(following) and following not in PREPOSITIONS


def finite_at(words: list[str]) -> int | None:
    """Where the verb stands that has a subject before it: "left" in "the trucks left earlier"."""
    for at, word in enumerate(words[1:], 1):
        following = words[at + 1] if words[at + 1 :] else ""
        if DEPENDENT.fullmatch(word):
            break
        if at == 1 and words[0] in ("more", "fewer", "less"):  # "more joined", but "fewer lost tools"
            if is_past(word) and (not following or following in FUNCTION_WORDS):
                return at
        elif _is_finite(words[at - 1], word, following):
            return at
    return None


def is_statement(phrase: str) -> bool:
    return finite_at(phrase.split()) is not None


def impersonal(phrase: str) -> str:
    """Without "my", nor a "me" or "us" that the phrase can spare: "switched us to"."""
    phrase = re.sub(
        r"(?<=saved )(?:us|me) |(?:(?<=ed )|(?<=ing ))(?:us|me) (?=(?:to|for|from|onto) )", "", phrase
    )
    phrase = re.sub(r" for us$|(?<=stayed) with (?:us|me)$", "", phrase)
    phrase = re.sub(
        r"^((?:i )?(?:made|built|created|wrote|designed)) my own (?=[^aeiou]\w+[^s]$)", r"\1 a ", phrase
    )
    return re.sub(rf"\b(?:(?:all |each )(?=my|our))?(?:my own|our own|my|our)\b(?! {KIN})", "the", phrase)


def listed(phrases: Sequence[str]) -> str:
    *others, last = phrases or [""]
    joint = ", and " if len(others) > 1 and " and " in last else " and "
    return f"{', '.join(others)}{joint}{last}" if others else last


def lowered(text: str) -> str:
    """For the middle of a sentence. A word that may be a name keeps its capital."""
    first, second, *_ = (*text.split(" "), "")
    concept = skill_terms().lookup(first)
    is_name = (concept and not concept.label.islower()) or (second[:1].isupper() and second != "I")
    is_plain = first.lower() in FUNCTION_WORDS or verbs.form_of(first) or is_past(first.lower())
    is_ordinary = is_plain or (not is_name and is_english(re.split("['-]", first.rstrip(","))[0]))
    return (
        text[0].lower() + text[1:]
        if first[:1].isupper() and first[1:] == first[1:].lower() and is_ordinary
        else text
    )


def is_plural(word: str) -> bool:
    if re.fullmatch(r"[A-Z]{2,}s", word):
        return True
    word = word.lower()
    return word in ("staff", "people", "children") or (
        noun(word) != word and word not in FUNCTION_WORDS | {"always", "sometimes"}
    )


def head_of(phrase: str) -> str:
    """The noun that a phrase is about: "calls" in "inbound calls from tenants"."""
    words = phrase.replace(",", " ,").split()
    end = next(
        (
            i
            for i, word in enumerate(words)
            if i and word in AFTER_HEAD and words[i - 1] not in FUNCTION_WORDS
        ),
        None,
    )
    return words[:end][-1] if words else ""


def with_article(phrase: str) -> str:
    return f"{'an' if VOWEL_SOUND.match(phrase) else 'a'} {phrase}"


def noun(word: str) -> str:
    if word.endswith("ss"):
        return word.lower()
    return word[:-1].lower() if re.fullmatch(r"[A-Z]{2,}s", word) else singular(word.lower())


def figures(text: str) -> set[object]:
    """Each with its sign: "12%" is neither "$12" nor "12"."""
    return {
        (number.value or number.text.lower(), number.unit[:1] if number.is_measure else "")
        for number in quantities.numbers(text)
    }


def repeats_itself(text: str) -> bool:
    """Whether a pair of words that carry meaning stands in it twice."""
    keys = [frozenset(content(word)) for word in text.split()]
    pairs = [pair for pair in pairwise(keys) if all(pair)]
    return len(pairs) > len(set(pairs))


def content(text: str) -> set[object]:
    """The figures and the words that carry meaning, each under a key that its synonyms share."""
    words = [word for word in PROSE_WORD.findall(text.lower().replace("-", " ")) if not word[0].isdigit()]
    return figures(text) | {
        stem(meaning(base_of_past(word) or word)).rstrip("s")
        for word in words
        if word not in FUNCTION_WORDS - {"no", "not"}
    }
