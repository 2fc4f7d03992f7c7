"""Names and defaults that the command line needs without loading anything."""

DEFAULT_K = 3
DEFAULT_MIN_FREQUENCY = 2

FORMATS = ("babelnet", "conceptnet", "syntagnet", "verbocean", "meteor")

BUILT_IN_SOURCES = ("wordnet", "gloss")
# A lexicon counts only once the user has loaded it. VerbOcean's links were mined from web pages
# and are loose, so they must also be asked for.
DEFAULT_SOURCES = (*BUILT_IN_SOURCES, "babelnet", "conceptnet", "syntagnet")
SOURCES = (*DEFAULT_SOURCES, "verbocean")
