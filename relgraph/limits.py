"""Limits on input, set above what real text has. docs/formats.md says what happens past each."""

MAX_DOCUMENT_CHARS = 10_000_000
MAX_LINE_CHARS = 3 * MAX_DOCUMENT_CHARS  # room for the largest document with JSON's escapes
MAX_SENTENCE_CHARS = 5000
MAX_MENTIONS = 60  # in one sentence

# Prose packs about 3 to 1 and a gzip bomb 1,000 to 1. Small files may pack as well as they like.
MAX_UNPACKED_RATIO = 200
FREE_UNPACKED_BYTES = 32_000_000

MAX_XML_BYTES = 100_000_000  # XML is held whole in memory
MAX_WHOLE_FILE_BYTES = 200_000_000  # a PDF, a mail or a JSON array, which is read in one piece
MAX_PAGE_CHARS = 20_000_000  # of a web page's source
MAX_FIELD_CHARS = 2000  # of a field of metadata, which every fact repeats
MAX_FIELDS = 100  # of a document
MAX_TITLE_ROWS = 20  # above a table's header

MAX_REQUEST_BYTES = 1_000_000  # to `relgraph serve`
MAX_REQUEST_CHARS = 100_000  # of a text to read; other requests to read wait for it

MIN_ROLES = 2
MAX_ROLES = 8  # optional ones included
MAX_RELATION_NAME_CHARS = 200

# A document's id, an entity's name, a lexicon's word or phrase. The graph indexes 8 kB a value.
MAX_INDEXED_CHARS = 1000
