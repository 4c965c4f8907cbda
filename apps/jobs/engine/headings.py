"""What a heading says about the text beneath it."""

import re
from enum import Enum, auto

from apps.jobs.engine.words import folded_words, word_set

HEADING_CHARACTERS = 90


class Zone(Enum):
    OPEN = auto()  # no heading has said anything, so each sentence speaks for itself
    REQUIRED = auto()
    PREFERRED = auto()
    DUTIES = auto()
    STACK = auto()
    COMPANY = auto()
    SILENT = auto()  # benefits, legal text, physical demands: nothing that a resume could answer
    PLACE = auto()
    APPLYING = auto()


# A line made of these words alone is a heading, even without a colon.
HEADING_WORDS = word_set("""
abilities about accountabilities additional basic benefits certifications company compensation competencies
credentials department description desirable desired details duties education essential experience functions
hours job key knowledge licenses licensure location minimum overview pay perks physical position preferred
primary qualification qualifications required requirement requirements responsibilities role salary schedule
shift skills summary travel
""")
FILLERS = word_set("""
a activities added an and be beneficial candidates computer eeo eligibility essentials examples good has
helpful ksas more plusses prof qualified roles secondary statement successful these will would application
area areas attributes background bonus but candidate certificates certification conditions core criteria day
demands educational employee environment expectations experiences expertise featured for function general
have haves highly ideal in include includes information licence licences license main major mandatory must
necessary needed nice not objective objectives of opportunity optional or other our package person personal
plus points preferences principal professional profile purpose range registrations responsibility rewards s
scope set skill skillset soft special specific specification stack tasks tech technical technologies the
this to title tools top total training type typical us what work working your
all assets capabilities characteristics differentiators great hard highlights language level like registration
specialized strongly supervisory talents that transparency you
""")

_YOU = r"you(?:'ll| will|'d| would| should| must|'re| are)?"
# Labels of the form that a posting was filed on. Their values describe the job and ask for nothing.
FACT_LABEL = (
    r"^(?:department|dept|division|business unit|cost center|industry|client|end client|interview(?: mode"
    r"| type)?"
    r"|(?:job|career) (?:family|category|area|code|level)|category|(?:seniority|career) level"
    r"|flsa(?: status)?|(?:req(?:uisition)?|job|posting) (?:id|number))$"
)
# The first that matches decides.
_ZONES = (
    (Zone.SILENT, FACT_LABEL),
    (Zone.OPEN, r"^jd$"),
    (Zone.PREFERRED, r"^(?:secondary|beneficial) skills|^ideal qualifications|added bonus"),
    (
        Zone.REQUIRED,
        r"^ksas?$|^eligibility$|what you offer|about the candidate|hear from you if|should apply if"
        r"|the essentials|to qualify|makes you successful|to be considered|you (?:have to |can )?offer"
        r"|(?:right|ideal|successful) (?:person|candidate|applicant)|we ask|^needed$|your talents|hear from"
        r"|sets? you up|non-?negotiable|^job spec",
    ),
    (Zone.DUTIES, r"accountabilit|^key activities|expect you to do"),
    (Zone.PLACE, r"^preferred (?:work )?locations?$"),
    (
        Zone.SILENT,
        r"physical|working conditions|work(?:ing)? environment|equal (?:employment|opp)|\beeo|disclaimer",
    ),
    (
        Zone.DUTIES,
        r"(?:responsibilities|duties)\W+(?:and )?(?:qualif|require|skills)"
        r"|(?:ments|tions|skills)\W+(?:and )?responsib",
    ),
    (Zone.REQUIRED, r"(?:required|minimum)\W+(?:and|or|&)?\W*(?:preferred|desired)"),
    (
        Zone.PREFERRED,
        r"prefer|desir(?:ed|able)|(?:nice|good|great)[ -]to[ -]have|bonus (?:points|skills|if|qual|exp)"
        r"|^bonus$|\bplus(?:es|ses)?\b|extra credit|stand out|even better|icing on|cherry on|brownie"
        r"|optional|wish ?list|(?:love|nice|great|awesome|amazing|cool|good|helpful|fantastic"
        r"|excited) (?:it )?(?:if|to see)|ideally|an edge|also have|not essential|would be (?:nice|great)"
        r"|(?:you|yourself) apart|go(?:ing)? further|above and beyond|added advantage|\bassets?$"
        r"|set you(?! up)|put you ahead|like to have|differentiators|^we value$|be helpful|stand ?out"
        r"|additional assets|impress us|the extras|a leg up|sweeten"
        r"|not required|wünschenswert|von vorteil|deseable|valorable|atouts|diferencia",
    ),
    (
        Zone.SILENT,
        r"benefit|perks|good stuff|in return|invest in you|(?:care of|support) you|compensation|salary"
        r"|\bpay\b|\bwage|\brate\b|rewards|\boffers?\b|in it for you"
        rf"|^why (?!.* fit)|commitment to|working at|value proposition|{_YOU} (?:get(?! to)|love|enjoy"
        rf"|receive|gain)"
        r"|we provide|take care of|expect from us|promise to you|what we bring|privacy|diversity"
        r"|accommodation|interview process|hiring process"
        r"|^(?:work )?(?:schedule|hours|shifts?)$|^travel|reports to|regards|^contact|wir bieten"
        r"|ofrecemos|offrons|benefícios",
    ),
    (Zone.APPLYING, r"to apply|application (?:instr|proc|mat|req|doc)|required documents|documents needed"),
    (Zone.PLACE, r"\blocations?\b|^campus$|^city$|^where$|work ?(?:place|site|setting|model?|arrangement)"),
    (
        Zone.STACK,
        r"^(?:our |the )?(?:tech(?:nology|nical)? )?(?:stack|environment)$|(?:tools|technologies) we"
        r"|^tech$|we use|\bour (?:tech|tool)",
    ),
    (
        Zone.REQUIRED,
        r"qualifi|requir|must[ -]haves?|mandatory|\bskill|experience|education|competenc|knowledge"
        r"|abilities|licens|certific|credential|about you|who you are"
        rf"|{_YOU} (?:need|bring|have|possess|know)|^you are$|(?:we're|we are|are we) (?:looking|seeking)"
        r"|we (?:need|look for|expect|want|value)|ideal candidate|\b(?:fit|match)\b|success in"
        r"|(?:your|candidate) (?:profile|background|toolkit|superpowers)|what it takes"
        r"|to (?:be successful|succeed)|sounds? like you|is this you|criteria|expertise|prerequisites"
        r"|thrive|if you(?: have| are)?$|(?:we|they)(?:'re| are) after|(?:should|to) (?:have|bring)$"
        r"|person spec|candidates? (?:will|should|must)|anforderungen|profil$|requisitos",
    ),
    (
        Zone.DUTIES,
        r"responsib|duties|functions?\b|\btasks\b"
        rf"|{_YOU} (?:be )?(?:do|doing|work|working|own|build)\b|you(?:'ll| will)$"
        r"|(?:you'll|you will) be \w+ing|how you|day[ -]to[ -]day|day in the life|typical day"
        r"|your (?:role|impact|mission|day)|expectations|the (?:work|challenge|impact)|deliverables"
        r"|scope of work|job involves|aufgaben|funciones|missions",
    ),
    (
        Zone.OPEN,
        r"(?:the|this) (?:role|job|position|opportunity)(?! involves)|^(?:job|position|role)\b"
        r"|^(?:general )?(?:summary|purpose)|^title$|^description|^overview|additional information",
    ),
    (
        Zone.COMPANY,
        r"about\b|company|who we are|\bour (?:mission|vision|values|culture|story|team)|what we do|life at",
    ),
    (Zone.DUTIES, rf"^what (?:{_YOU}|we'll trust you) (?:\w+ ){{0,3}}\w+$|^what to expect|your contribution"),
)
ZONES = tuple((zone, re.compile(pattern)) for zone, pattern in _ZONES)
PLAYFUL = re.compile(
    r"(?:here's|work you|working at|nice if|we prefer|to qualify|you should|what|who|why|how|where|about"
    r"|our|your|you(?:'ll|'re| will| are| have| bring| might)|we(?:'d|'re| offer| are)|is this|does this"
    r"|sounds?|ideally|it(?:'s|'d| would)|a day|in this role|even better|extra credit|bonus points"
    r"|icing on|cherry on|brownie|ways to|to be successful|life at|equal|wir|ihre?|deine?|votre|vos"
    r"|requisitos|funciones|ofrecemos|deseable|anforderungen|aufgaben|wünschenswert|profil|missions"
    r"|pluses|to be considered|the (?:ideal|right|successful)|not required|are you a|in this position"
    r"|things we|technologies we"
    r"|bonus if|experience you)\b"
)
PLAYFUL_WORDS = 9

_LEAD = (
    r"(?:(?:Minimum|Basic|Preferred|Required|Desired|Key|Primary|General|Job|Essential|Physical|Additional) )"
)
_HEADS = r"(?:Qualifications|Requirements|Responsibilities|Duties|Benefits)"
# A heading that has run into the text before it, and one that has run into the text after it.
INNER_HEADING = re.compile(
    rf"(?<=[\w.)] )(?:{_LEAD}{_HEADS}|{_LEAD.upper()}?{_HEADS.upper()}"
    rf"|(?:Preferred|Required|Desired) Skills|(?:{_HEADS}|Nice [Tt]o [Hh]aves?|Location|LOCATION|CAMPUS"
    r"|SALARY|HOURS|Salary|Equal Employment Opportunity):)"
    r"|(?<=[\w.)] )(?:What|Who|Why|How) (?:[Yy]ou|[Ww]e|[Ii]t)[\w' ]{2,40}:"
)
LEADING_HEADING = re.compile(
    r"(?:(?:[A-Z][\w/]*,?|and|&) ){0,4}?(?i:qualifications|requirements|responsibilities|duties|benefits"
    r"|overview|summary|description|abilities|functions|skills|about us|(?:nice|good) to have"
    r"|you'll (?:do|need|bring))(?= (?:- )?[A-Z\d])"
    r"(?! (?:Administrat|Management|Manager|Analys|Gathering|Specialist|Coordinator|Assessment|Plan))"
)


def zone_of(label: str) -> Zone | None:
    """For text that is known to introduce something, because a colon follows it."""
    label = label.lower().strip(" *_#:?!.")
    return next((zone for zone, pattern in ZONES if pattern.search(label)), None)


def bare_zone(line: str) -> Zone | None:
    """For a line that may as well be a list item, so it must look like nothing but a heading."""
    if len(line) > HEADING_CHARACTERS:
        return None
    words = folded_words(line)
    if all(word in HEADING_WORDS or word in FILLERS for word in words):
        return zone_of(line)
    playful = PLAYFUL.match(line.lower()) and len(words) <= PLAYFUL_WORDS and not re.search(r"\w\.$|\d", line)
    zone = zone_of(line) if playful else None
    # "You have experience with Rust" is an item.
    return None if re.search(r"(?i)(?:experience|knowledge) (?:with|in|of)|^you \w+ .{16}", line) else zone
