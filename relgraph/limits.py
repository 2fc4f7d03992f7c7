"""Limits on input, set above what real text has. docs/formats.md says what happens past each."""

MAX_DOCUMENT_CHARS = 10_000_000
MAX_LINE_CHARS = 3 * MAX_DOCUMENT_CHARS  # room for the largest document with JSON's escapes
MAX_SENTENCE_CHARS = 5000
MAX_MENTIONS = 60  # in one sentence

# Prose packs about 3 to 1 and a gzip bomb 1,000 to 1. Small files may pack as well as they like.
MAX_UNPACKED_RATIO = 200
FREE_UNPACKED_BYTES = 32_000_000

MAX_XML_BYTES = 100_000_000  # XML is held whole in memory
MAX_TITLE_ROWS = 20  # above a table's header

MIN_ROLES = 2
MAX_ROLES = 8  # optional ones included
MAX_RELATION_NAME_CHARS = 200

# A document's id, an entity's name, a lexicon's word or phrase. The graph indexes 8 kB a value.
MAX_INDEXED_CHARS = 1000
