"""The graph's names for WordNet's pointers. Importing this does not load nltk."""

# A pointer and its inverse are one edge: a hyponym is a HYPERNYM read backwards.
POINTER_TYPES = {
    "@": "HYPERNYM",
    "@i": "INSTANCE_HYPERNYM",
    "#m": "MEMBER_HOLONYM",
    "#p": "PART_HOLONYM",
    "#s": "SUBSTANCE_HOLONYM",
    ";c": "TOPIC_DOMAIN",
    ";r": "REGION_DOMAIN",
    ";u": "USAGE_DOMAIN",
    "*": "VERB_ENTAILMENT",
    ">": "CAUSE",
    "\\": "PERTAINYM",
    "<": "PARTICIPLE",
    "&": "SIMILAR_TO",
    "^": "ALSO_SEE",
    "$": "VERB_GROUP",
    "=": "ATTRIBUTE",
    "+": "DERIVATION",
    "!": "ANTONYM",
}
# These are their own inverses, so the direction of the edge means nothing.
SYMMETRIC_TYPES = frozenset(POINTER_TYPES[symbol] for symbol in "&^$=+!")
WORDNET_EDGE_TYPES = frozenset({"SENSE", *POINTER_TYPES.values()})
