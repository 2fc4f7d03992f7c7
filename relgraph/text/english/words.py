"""Closed classes of English words. None of them belongs to any one relation."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


HONORIFICS = words(
    """mr mrs ms miss mx dr prof sir dame lord lady rev hon sen rep gov gen col lt capt sgt maj
    messrs mme fr pres"""
)
LEGAL_FORMS = words(
    "inc incorporated corp corporation co ltd limited llc llp lp plc ag gmbh sa nv bv ab spa pty "
    "pvt oy asa kk se cos"
)
ABBREVIATIONS = (
    (HONORIFICS - words("miss sir dame lord lady"))
    | words("inc corp co cos ltd pty pvt bros jr sr st mt ft no vs etc dept univ ave est ca approx")
    | words("jan feb mar apr jun jul aug sep sept oct nov dec calif fla mass conn vol ph")
)
SPELLED_OUT = {"b.": "born", "d.": "died", "C.E.O.": "CEO", "C.F.O.": "CFO", "C.O.O.": "COO"}
SENTENCE_OPENERS = words(
    """The He She It They We His Her Its Their Our In On At As After Before This That These There
    But However When While During Since From For With If Terms Under Although You An"""
)

# Lower-case words that may stand inside a title or a name.
TITLE_JOINERS = words(
    "of the a an and in on at to for from with by or de la le du del da van von &"
)

# A capitalised name that has one of these as its head is of that type, whatever the tagger says.
ORG_HEADS = words(
    """university college school institute academy polytechnic seminary conservatory company group
    holdings bank party association society council committee commission foundation agency
    department ministry corps club fc orchestra records studios pictures entertainment systems
    technologies industries partners associates airlines airways motors laboratories labs
    solutions services international media network communications capital ventures enterprises
    union league federation alliance congress hospital museum army navy force press consulting
    management software electronics pharmaceuticals organization organisation authority trust
    fund"""
)
HONOUR_HEADS = {
    **dict.fromkeys(["award", "awards", "prize", "medal", "trophy"], "WORK"),
    **dict.fromkeys(["cup", "championship", "championships", "tournament", "olympics"], "EVENT"),
}
PLACE_HEADS = words(
    "county province district township city island islands valley prefecture region"
)

OFFICES = words(
    """ceo cfo coo cto cio vp svp evp president vice chairman chairwoman chair chief executive
    officer director manager founder professor secretary minister senator governor mayor editor
    engineer analyst consultant member representative senior managing deputy assistant
    phd ph.d. ph.d mba m.b.a. b.a. b.s. m.a. m.s. b.sc. m.sc. bsc msc j.d. m.d. bachelor
    bachelors masters master head dean bishop archbishop treasurer partner owner coach captain
    veteran"""
)
KIN = words(
    "wife husband partner son daughter brother sister father mother girlfriend boyfriend friend"
)
SHARES = words("share stake stock interest holding ownership % pct percent")

MALE = words(
    """he him his himself mr sir lord king prince duke emperor baron father son brother husband
    uncle nephew grandfather grandson widower boyfriend man businessman"""
)
FEMALE = words(
    """she her hers herself mrs ms miss dame lady queen princess duchess empress baroness countess
    mother daughter sister wife aunt niece grandmother granddaughter widow girlfriend woman
    actress businesswoman"""
)

# Each personal pronoun, and the subject form that names its family.
PRONOUNS = {
    form: family.split()[0]
    for family in (
        "he him his himself",
        "she her hers herself",
        "i me my myself",
        "it its itself",
        "they them their themselves",
        "we us our ourselves",
    )
    for form in family.split()
}
RELATIVES = words("who whom whose which that where")

FUNCTION_WORDS = (
    TITLE_JOINERS
    | RELATIVES
    | frozenset(PRONOUNS)
    | words(
        """is are was were be been being am has have had having do does did will would can could may
        might shall should must not as into after before about over under up out off than then
        this these those but so if when while also s"""
    )
)
