"""Words that say nothing of a topic, though WordNet has a sense for many ("a", "in", "who")."""

from relgraph.text.english.lists import word_list
from relgraph.text.english.words import FUNCTION_WORDS

_VAGUE = word_list("glosses.vague")
_DICTIONARY_TALK = word_list("glosses.dictionary_talk")

STOP_WORDS = FUNCTION_WORDS | _VAGUE | _DICTIONARY_TALK
