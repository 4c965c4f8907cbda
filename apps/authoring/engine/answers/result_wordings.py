"""Other ways to put a result, each turned into one of its usual shapes. What they give must parse."""

import re

from apps.authoring.engine.answers.amounts import NUMBER, RATE, UNIT
from apps.authoring.engine.answers.phrases import PEOPLE
from apps.authoring.engine.grammar import may_be_verb
from apps.authoring.engine.words import answer_words
from apps.language import verbs

GAINS = answer_words("gains")
HELPED = re.compile(r"(?:(?:i|it) )?helped (us (?:to )?|to )?(?=(\w+) )")
# What the work still does. Before a verb, one of these is a noun: "cuts were avoided".
LASTING = {verbs.third_person(verb): verb for verb in answer_words("lasting")}
PRESENT = re.compile(r"(?:(?:it|this|that) )?(?:now |still )?(\w+s)(?= (?!\w+ed\b|were|are|went|fell|of ))")
EARNED = r"(?:award|rating|reviews?|score|bonus|prize|offer|raise)"
SECURED = r"(?:about )?[$€£]|(?:the|an?|\d+) (?:\S+ )?(?:grant|contract)s?\b"
OWN = r"^((?:i|we) )?"
WORDINGS = tuple(
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"^(?:(?:it|that) )?led to me (?:being|getting) ", "i was "),
        (r"^(?:(?:it|this|that) )?(?:meant|led to|resulted in) |^there (?:was|were) ", ""),
        (r"^(?:(?:i|we) )?(?:had|got|saw) (?=(?:\S+ )?(?:no|zero|fewer|less|more|better) )", ""),
        (r"^((?:i|we|it) )?ended up (?=\w+ing )", r"\1"),
        (r"(?<=saved )(?:us|me) ", ""),
        (r"^(?:it )?(?:now )?meant?s ", ""),
        (r"^(?:they|management) (?:upped|raised|increased) ((?:my|our) [a-z ]+)$", r"we increased \1"),
        (r"^(?:(?:it|that) )?got me (?=promoted)", "got "),
        (r"^(?:it )?(got|won|brought|earned) (?:us|me) ", r"\1 "),
        (rf"{OWN}got rid of ", r"\1eliminated "),
        (rf"{OWN}got back (?=(?:about )?[$€£])", r"\1recovered "),
        (rf"{OWN}got to (?={NUMBER})", r"\1reached "),
        (rf"{OWN}only had ", "only "),
        (r"^(?:i )?only (lost|missed) ", r"i \1 only "),
        (r"^(?:it )?(allowed|enabled|let|kept|put|gave|made) us ", r"\1 the team "),
        (r"^(?:it )?is (still |now )?in use\b", r"is \1used"),
        (r"^(.+?s) (?:asked|(?:started|kept) asking) for me( by name)?$", r"i was requested\2 by \1"),
        (r"^(.+?s) requested me\b", r"i was requested by \1"),
        (rf"{OWN}got(?= (?:good|great|positive|excellent|strong) feedback)", r"\1earned"),
        (r"^all (finished|delivered|completed) (?=on time|on schedule|under budget)", r"all were \1 "),
        (r"^(?=[3-5]\.\d out of 5 (?:on|in|from) )", "scored "),
        (r"^cheaper (\w+)$", r"lowered the cost of \1"),
        (r"^(?:i )?got (?=(?:\w+ ){0,2}(?:repeat|regular) (?:customers|clients|business)$)", "won "),
        (r"^(?:i )?got (?=\d+ \w+s (?:funded|approved|published|adopted|certified|promoted)$)", ""),
        (rf"^({NUMBER}(?: {UNIT})?{RATE}?) saved$", r"saved \1"),
        (r"(?<=stopped )(asking|chasing|calling) (?:me|us)\b", r"\1"),
        (r"^(?=is now (?:the|an?) |went (?:live|viral|into production)|sold out)", "it "),
        (r"^(?:it )?ended up being (?=\w+ed )", "was "),
        (r"^(?:it )?put me (?=in the top )", "ranked "),
        (rf"^(?:we )?had (?={NUMBER} (?:attendees|guests|participants|visitors)$)", "attracted "),
        (rf"^(?={NUMBER} {UNIT} without )", "achieved "),
        (r"^co-author (?:on|of) ", "co-authored "),
        (rf"^(?={NUMBER}{RATE}? off the )", "took "),
        (rf"^([^\d]+?) (?:(?:was|were|is|are) )?({NUMBER})(?<=%) lower$", r"\1 down \2"),
        (rf"^([^\d]+?) (?:(?:was|were|is|are) )?({NUMBER})(?<=%) higher$", r"\1 up \2"),
        (r"(?<=[a-z]) \+(?=[\d.]+ points)", " up "),
        (r"^they all\b", "all of them"),
        (r"^less(?= \w+ \w+[^su]s$)", "fewer"),
        (r"(?<=\d%) accurate$", " accuracy"),
        (rf"{OWN}(?:got|brought) (?!\w+ed )(.+?) down\b", r"\1reduced \2"),
        (
            rf"{OWN}(?:got|brought) (?!\w+ed )(.+?) up\b(?! to (?:speed|date|code|standard)| and )",
            r"\1increased \2",
        ),
        (r"^((?:i|we|it) )?(?:cut down(?: on)?|brought down)(?= [a-z])", r"\1cut"),
        (r"^(?:i )?got (?!it |them )([a-z ]+?) (?=from \S*\d.* to )", r"\1 went "),
        (r"^(.+?) (?:was|were|is|are|got) cheaper$", r"lowered the cost of \1"),
        (r"^(?:i )?got (?!it |them )([a-z ]+?) (?=(?:under|below) \d)", r"reduced \1 to "),
        (r"^(?:i |we )?used (\S+ )?(?:less|fewer) (\w+)$", r"\2 use down \1"),
        (r"^(?!(?:i|we|it|they) )([\w-]+(?: [\w-]+)?) (?:got|went) (?:quicker|faster)$", r"sped up \1"),
        (r"^(?:it |the )?(?:pages? |site )?load(?:s|ed)? (?:faster|quicker)(?: now)?$", "reduced load time"),
        (r"^(?:(?:it (?:was|is|got|went)|made it) )?(?:faster|quicker)(?: now)?$", "cut the time taken"),
        (r"^([a-z -]+s) (?:stopped|went away)$|^no more (.+?)(?: needed| required)?$", r"eliminated \1\2"),
        (r"^(?:(?:i|we) )?never (?:had|got) any\b|^0(?= )", "no"),
        (rf"^({NUMBER} {UNIT}) (?:with )?((?:no|zero) \w+)$", r"\2 in \1"),
        (r"^(?:the )?(?:(?:drawer|till|register) )?(?:was )?never short$", "no shortfalls"),
        (r"^(?:(?:i|we|it) (?:was|were) )?never late$", "always on time"),
        (rf"^(?={NUMBER}(?<=%) (?:of|to) (?:target|quota|goal))", "reached "),
        (r"^(?:i )?(?:got|was) promoted\b|^promoted(?= to | after | within )", "earned a promotion"),
        (r"^(?:i )?(?:(?:got|was) )?(?:(?:named|voted) )?(?=\w+ of the (?:month|quarter|year))", "won "),
        (r"^(?:i )?(?:was )?(?=(?:top|#\d+) (?:in|of|out of) )", "ranked "),
        (r"^(?:(?:i|we|it) )?(?:(?:was|were|got) )?rated (?=\d)", "earned a rating of "),
        (r"^(?=(?:5|five)-star reviews$)", "earned "),
        (r"^(?=[3-5]\.\d stars)", "earned "),
        (rf"{OWN}got(?= \d+% (?:on|in) )", r"\1scored"),
        (rf"{OWN}got(?! \w+ed )(?= (?:\S+ ){{0,4}}{EARNED}\b)", r"\1earned"),
        (rf"{OWN}got(?= {NUMBER} (?:new|more|extra|(?:\w+ )?(?:{'|'.join(sorted(GAINS))})s)\b)", r"\1gained"),
        (rf"{OWN}got(?!.* (?:\w+ed|written|back)\b)(?= (?:{SECURED}))", r"\1secured"),
    )
)


def reworded(piece: str) -> str:
    if (present := PRESENT.match(piece)) and (base := LASTING.get(present[1])):
        piece = verbs.past(base) + piece[present.end() :]
    helped = HELPED.match(piece)
    if helped and (helped[1] or (may_be_verb(helped[2]) and helped[2] not in PEOPLE)):
        piece = f"we {verbs.past(helped[2])}{piece[helped.end(2) :]}"
    for pattern, plain in WORDINGS:
        piece = pattern.sub(plain, piece)
    return piece.strip()
