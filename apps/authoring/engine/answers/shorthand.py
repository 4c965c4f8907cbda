"""Shorthand spelt out, and the hyphens that hurried typing leaves out."""

import re

from apps.authoring.engine.words import answer_pairs
from apps.language.folding import tidy
from apps.language.function_words import FUNCTION_WORDS

SHORT_FORMS = answer_pairs("short_forms")
PERIOD = (
    "(?:hour|shift|morning|night|day|week|weekend|fortnight|month|"
    "quarter|term|semester|season|summer|winter|year)"
)
EMOJI = re.compile(r"[:;]-?[()DP](?!\w)|[\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]")
BEFORE_NOUN = rf"(?= (?!(?:{'|'.join(sorted(FUNCTION_WORDS))})\b)[a-z])"
SHORTHAND = tuple(
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in (
        (r"\bnot (?:100%|totally|completely) sure\b", "i think"),
        (r"\bsomewhere around\b", "around"),
        (r"^(?:as a team|together),? we\b", "we"),
        (r"^i did (\d+) of them$", r"\1"),
        (r"\bclose to (?=\d)", "nearly "),
        (r"(?<=[a-z]) > (?=\d)", " to "),
        (r"(?<=before) only$", ""),
        (r"^i only (?=\w+ the )|^myself (?=\w+ing )", "i "),
        (r"^it was (?=\d+ [a-z]+ an? \w+$)", ""),
        (r"\ba couple (?!of)", "a couple of "),
        (r"^(?:an? )?([\w ]+?[^s]) (?:that )?i (made|built|created|wrote|designed)$", r"\2 a \1"),
        (r"\b(made|built|created|wrote|designed) a (?=[aeio])(?!one|eu)", r"\1 an "),
        (r"(?<!the)(?<!in)(?<!my)(?<!our) first (week|month|year)$", r" in the first \1"),
        (r"\bless(?= [a-z]+[^su]s\b| (?!than|time)[a-z]{4,} [a-z]+[^su]s$)", "fewer"),
        (r"(?:(?<=\bthe )|(?<=\bour )|(?<=\bin )|(?<=\bon ))discord\b", "Discord"),
        (r"\b(?:can'?t|cannot)\b", "cannot"),
        (
            r"\b(?:kinda|sorta|kind of|sort of|pretty much) "
            r"(?=(?:just )?(\w+ed|ran|led|did|made|took|built)\b)",
            "",
        ),
        (r"\bwon't\b", "will not"),
        (r"\b(do|does|did|was|were|is|are|could|would|have|has|had)n'?t\b", r"\1 not"),
        (r"\bit's\b|(?:^|(?<=now )|(?<=, )|(?<=so ))its\b", "it is"),
        (r"\bthey'?re\b", "they are"),
        (r"\b(?:1:1|1-1|1 on 1|one on one)(?:s|'s)\b", "one-to-ones"),
        (r"\b(?:1:1|1 on 1|one on one)\b", "one-to-one"),
        (r"\b(\d+) or (\d+)\b", r"\1-\2"),
        (r"^\+(?=[$€£]?\d)", "up "),
        (r"\b(kids|children|students) (?:ages? )?(?=\d+-\d+\b(?! an? | per ))", r"\1 aged "),
        (r"^(in|on) (store|person|site|house) (?=\w+s\b)", r"\1-\2 "),
        (
            r"(?<![\w.,$-])([2-9]|\d{2,3}|(?:(?<=\ba )|(?<=the ))(?:1|one)|two|three|four|five|six|ten) "
            rf"(day|week|hour|minute|month|year|page|part|layer|step|man|person|bin|inch|way){BEFORE_NOUN}",
            r"\1-\2",
        ),
        (rf"\b(?!the |an? |and )([a-z]+(?<![^s]s)) (based|specific|facing|owned){BEFORE_NOUN}", r"\1-\2"),
        (rf"\b((?:first|full|part)(?= time)|(?:long|short)(?= term)) (\w+){BEFORE_NOUN}", r"\1-\2"),
        (rf"\b(low|high) (income|risk|volume|value|priority){BEFORE_NOUN}", r"\1-\2"),
        (
            r"\b(return|end|day|face|door|back|peer) to (work|end|day|face|door|school|peer)"
            r"(?= (?!faster|sooner|quicker)[a-z])"
            rf"(?={BEFORE_NOUN})",
            r"\1-to-\2",
        ),
        (rf"\b(?<!to )(?<!i )(pop|catch|follow|warm|sign) (up){BEFORE_NOUN}", r"\1-\2"),
        (r"\b(company|school|store|team|site|campus) wide\b", r"\1-wide"),
        (r"\b(non|self) (?=[a-z]{4})", r"\1-"),
        (r"(?:(?<=new )|(?<=other ))kids\b", "people"),
        (r"\bcame up with\b", "developed"),
        (
            r"\b(word|all|missing|loan|legal|closing|shipping) docs\b",
            r"\1 documents",
        ),  # others may be doctors
        (r"\bnew guys\b|\bnewbies\b", "new starters"),
        (r"\ba pile of\b", "lots of"),
        (rf"\b((?:drop|walk)(?= in )|hands(?= on )|near(?= miss )) (\w+){BEFORE_NOUN}", r"\1-\2"),
        (r"\b(call(?= in (?:show|segment))|in(?= (?:app|house) [a-z]+s\b)) ", r"\1-"),
        (r"\b(got|earned|kept) (?=\d[\d.]*(?:[- ]star)? rating\b)", r"\1 a "),
        (r"(?<=\d) ft(?= [a-z])", "-foot"),
        (r"^(?:i |we )?did (?:it|this|that|them) (?:all )?(?:with|in|using) ", "using "),
        (r"^(?:(?:it|this|that) was|they were) (?=for )", ""),
        (
            r"^there (?:were|was) (?=(?:about |around |over )?\d+ [a-z]+s$)",
            "",
        ),
        (r"^((?:in|through|using) \w+) (?:itself|only)$", r"\1"),
        (r"\b(?:somewhere )?between (\d+) and (\d+)\b", r"\1-\2"),
        (r"(?<=\d) (?:in|for) (?:each|every) (?=day|week|month|year)", " a "),
        (r"\b(my|our|the) boss\b", r"\1 manager"),
        (r"^(?:it was me who|what i did was(?: to)?) ", "i "),
        (r"^i am (?!\w+(?:ing|ed)\b)(?=[a-z]{3,} the )", "i "),
        (r"^it served (?=\d)", "for "),
        (r"^there (?:were|was) (\d+) of them$", r"\1"),
        (r"^all together |,? ?\baltogether$", ""),
        (r"\bbarely any\b", "hardly any"),
        (r"\bdouble checking\b", "double-checking"),
        (r"\bditched\b", "dropped"),
        (r"\bkilled(?= (?:\w+ ){0,3}(?:alerts|keywords|reports|meetings|ads|features|jobs)\b)", "removed"),
        (r"(?<=\d) grand\b", "k"),
        (r"\bon time (?=rate|deliver|completion|starts)", "on-time "),
        (
            r"\b(deep|double|fine|cross|cold|spot|hand|pre|colou?r|leak|line(?= managed)) (?=[a-z]{3,}ed\b)",
            r"\1-",
        ),
        (r"(?<=[a-z]) (?=(?:in|out|off)s\b)", "-"),
        (r"\b(warm|tune|sign|follow|check|mix|write) ups\b", r"\1-ups"),
        (r"(?<=ly )check in\b", "check-in"),
        (r"\b(checked|signed) ([a-z]+s|people) (in|out)(?=$|,| and (?!out\b))", r"\1 \3 \2"),
        (r"\blike (?=a (?:third|quarter)\b)", "about "),
        (r"\b([23])d\b(?= [a-z])", r"\1D"),
        (r"^what (?:took|used to take) (?=.* now takes )", "took "),
        (r"\bthe (?:whole|entire) thing\b", "it"),
        (r"\bmed (?=error|round|pass|cart)", "medication "),
        (r"\b(\d[\d.]*)s to (\d[\d.]*)s\b", r"\1 to \2 seconds"),
        (r"(?<=s) (?:that )?(?:we|i) (?=\w+ed$)", " "),
        (r"(?<=[sy]),? not (?=\d+$)", " instead of "),
        (r"(?<=\d)[ -]something\b", " ish"),
        (r"(?<=\d) ?pts$", " points"),  # elsewhere they may be patients
        (r"\bfirst[ -]gen\b", "first-generation"),
        (r"\bout[ -]of[ -]stocks\b", "out-of-stocks"),
        (
            r"^((?:i )?)got (?=(?:\w+ )?(?:quotes|bids|estimates|permits|approvals|signatures)\b"
            r"(?! \w+ed\b| down| up))",
            r"\1obtained ",
        ),
        (r"(?<= to )(?:maybe|like|probably) (?=[$€£]?\d)", "about "),
        (r"(?<= to )([$€£]?\d[\d,.]*[%k]?)(?:[ -]?ish| or so)\b", r"about \1"),
        (r"\byoy\b", "year over year"),
        (r"\bno shows\b", "no-shows"),
        (r"\bsat (?=(?:morning|afternoon|evening|night|shift)s?\b)", "Saturday "),
        (r"\b(?:like )?(?:a (?:lot|ton|bunch)|lots|tons|loads) of (?=(?:\w+ )?(?:\w+s|people)\b)", "many "),
        (r"\b(?:a (?:lot|ton|bunch)|lots|tons|loads) of (?!them|it)", ""),
        (r"(?<=\d) (?=(?:bed|seat|room|person|acre|story|storey|star) [a-z])(?!\w+ (?:an?|per) )", "-"),
        (r"\bw/o\b ?", "without "),
        (r"\bw/ ?", "with "),
        (r"(?-i: w )", " with "),
        (r" [&+n] |,? (?:and )?then (?=\w+(?:ed|id|ote|ilt|ade) )|(?-i: AND )", " and "),
        (r"(?<=\d)[ -]odd\b", " ish"),
        (r"(?<=[a-z]) \+(?=\d+%)", " up "),
        (r"\b(\d+)x ?(?:a |per |/)?(?=day|week|wk|month|year)", r"\1 times a "),
        (r"\b(\w+) (?:year|yr) (olds?)\b", r"\1-year-\2"),
        (r"^(daily|weekly|monthly) (\d+ [a-z]+s)$", r"\2 \1"),
        (r"\b(month|year) end\b", r"\1-end"),
        (r"\b(pre|post(?= op)) (?=[a-z])", r"\1-"),
        (r" ?(?:-+>|→|=>|(?<=[\d%] )>(?= )) ?", " to "),
        (r"(?:~ ?|\bapprox(?:imately|\.)? ?|\babt )(?=[$€£]?\d)", "about "),
        (r"\$?(?<![\w,.-])(\d[\d,.]*k?) (?:dollars|bucks)\b", r"$\1"),
        (r"£?(?<![\w,.-])(\d[\d,.]*k?) quid\b", r"£\1"),
        (r"(?<=[\d%k])-?ish\b", " ish"),
        (r"(?<=\d)(?=ppl\b)", " "),
        (r"(?<=\d)(?=(?:hrs?|mins?|ms|secs|wks?|yrs?)\b)", " "),
        (r"(?<=\d) min\b", " minutes"),
        (r"(?<=\d)h\b(?! response| turnaround)", " hours"),
        (r"(?<=\d) sec\b", " seconds"),
        (r"(?<=\d) ?(?:h|hr|hour) (?=response|turnaround)", "-hour "),
        (r"(?<=\d) ?(?:percent|per cent|pct|%)", "%"),
        (r"(?<![\w/])(\d+)/(\d+)(?= [a-z])(?<!24/7)", r"\1 out of \2"),
        (r"(from (?:about |around )?)(\d[\d,.]*k? to (?:about |over )?([$€£]))", r"\1\3\2"),
        (r"(from (?:about |around )?([$€£])\d[\d,.]*k? to (?:about |over )?)(?=\d)", r"\1\2"),
        (r"\b((?:after|in|within|for) (?:[2-9]|\d\d) month)$", r"\1s"),
        (r" ?\(([^()]*)\)", r", \1,"),
    )
)


def spelled_out(text: str, line: str) -> str:
    text = EMOJI.sub("", tidy(text).replace("’", "'"))
    text = text.lower() if text.isupper() and len(text.split()) > 2 else text
    for pattern, plain in SHORTHAND:
        text = pattern.sub(plain, text)
    in_full = {short: full for short, full in SHORT_FORMS.items() if short not in line.split()}
    text = re.sub(r"\b[a-z]\w+\b(?![-'])", lambda word: in_full.get(word[0], word[0]), text)
    text = re.sub(rf" ?/ ?({PERIOD})\b", r" a \1", text)
    text = re.sub(r"(?<![\w.])([2-9]|\d\d) (hour|week|month|year)(?=$|,| an? | per )", r"\1 \2s", text)
    return re.sub(r"\ba hour\b", "an hour", text).rstrip(".!? ")
