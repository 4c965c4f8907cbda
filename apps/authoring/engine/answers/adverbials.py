"""The words of a result that say how or when: "faster", "on track", "2 weeks ahead"."""

import re

from apps.authoring.engine.answers.amounts import NUMBER, UNIT
from apps.authoring.engine.answers.shorthand import PERIOD
from apps.authoring.engine.words import answer_words
from apps.language.function_words import PREPOSITIONS

SPELL = rf"(?:{NUMBER}|an?|one)(?: full)? (?:{UNIT}|{PERIOD}s?)"
LINKS = "|".join(sorted(PREPOSITIONS))
# These take no article, and so the grammar of noun phrases is not asked about them.
ADVERBIAL = re.compile(
    rf"(?:^| )((?:{SPELL} (?:early|ahead(?: of (?:schedule|plan|program|programme|deadline))?|straight)"
    rf"|(?:{SPELL} |{NUMBER}(?<=[%x]) |more )?(?:{'|'.join(sorted(answer_words('result_adverbs')))})"
    r"|(?:back |right )?on (?:track|time|schedule|budget|task|target|appeal|their own|first submission)"
    r"|up to (?:speed|date|code|standard)|in good standing|by name|for charity"
    r"|in use|left over|ahead(?! of)|under control"
    r"|(?:(?:on|at) )?(?:the )?first (?:try|time|attempt)|for the first time|(?:the )?(?:same|next) day"
    rf"|(?<=[a-z] )all {PERIOD}|(?:in )?(?:first|second|third|\d+(?:st|nd|rd|th)) place|(?:in )?total"
    r"|(?:back )?(?:to|at|into) (?:work|school|class)|out of (?:landfill|hospital|stock|trouble|court)"
    rf"|(?:under|below|above|within|inside) {NUMBER}(?: {UNIT}|$)|since$|any ?more$|afterwards|{NUMBER} times"
    r"|in (?:their|her|his) own homes?|up and running|in house|first (?:pass|trip|visit)"
    r"|(?:company|district|school|store|site|city) wide"
    r"|as much|(?:under|within) budget|(?:back |at )home|year (?:on|over) year"
    rf"|back|out(?! of)|up(?! to \d)|down|off(?! the)|away|(?:in|on)(?= (?:{LINKS}|and)\b|$))"
    rf"(?= (?:{LINKS}|and|an?|per|every|each|last|that|back|home|\w+ly|\w+er|now|same|again)\b|$))"
)
