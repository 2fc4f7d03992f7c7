"""The classes of English words that several packages share. words.toml lists them."""

from relgraph.text.english.lists import word_list, word_table

HONORIFICS = word_list("words.honorifics")
LEGAL_FORMS = word_list("words.legal_forms")
ABBREVIATIONS = HONORIFICS - word_list("words.whole_honorifics") | word_list("words.abbreviations")
SPELLED_OUT = word_table("words.spelled_out")
SENTENCE_OPENERS = word_list("words.sentence_openers")

TITLE_JOINERS = word_list("words.title_joiners")

ORG_HEADS = word_list("words.org_heads")
HONOUR_HEADS = word_table("words.honour_heads")
PLACE_HEADS = word_list("words.place_heads")

OFFICES = word_list("words.offices")
KIN = word_list("words.kin")
SHARES = word_list("words.shares")

MALE = word_list("words.male")
FEMALE = word_list("words.female")

# Each personal pronoun, and the subject form that names its family.
PRONOUNS = word_table("words.pronouns")
RELATIVES = word_list("words.relatives")

BE = word_list("words.be")
HAVE = word_list("words.have")
AUXILIARIES = BE | HAVE | word_list("words.further_auxiliaries")
MODALS = word_list("words.modals")
NEGATIONS = word_list("words.negations")
DETERMINERS = word_list("words.determiners")
PREPOSITIONS = word_list("words.prepositions")
PARTICLES = word_list("words.particles")
CONNECTIVES = word_list("words.connectives")
FUNCTION_WORDS = (
    AUXILIARIES
    | MODALS
    | NEGATIONS
    | DETERMINERS
    | PREPOSITIONS
    | PARTICLES
    | CONNECTIVES
    | RELATIVES
    | {*PRONOUNS, "s"}
)
# In a name these are never the telling word.
SMALL_WORDS = FUNCTION_WORDS | TITLE_JOINERS
