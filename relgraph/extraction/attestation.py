"""Find the patterns and cues whose words no sentence of a corpus has."""

import re
from collections import defaultdict
from collections.abc import Iterable

from relgraph.text.english.words import FUNCTION_WORDS
from relgraph.text.links.tree import verb_of_participle
from relgraph.text.parsing.parse import ParsedText, unpack

_WORD = re.compile(r"[^\W_]+")
_NOT_LITERAL = re.compile(r"@\w+|\{\d\}|(?<!\S)[<>]\w+|\.[nvar]\b")
_QUOTING_CUE = re.compile(
    r"(?:cue|kind): (?:path has (.*)"
    r"|(?:role \d|either role) (?:follows|precedes|is a|is named) (.*)"
    r"|(\S+) stands between|(?:role \d|either role) is at (\S+) .*|role \d in (.*))"
)


def unattested(features: Iterable[str], corpus: Iterable[ParsedText]) -> set[str]:
    """Return the features that quote words which no one sentence holds."""
    waiting: dict[str, dict[str, set[str]]] = defaultdict(dict)  # by their longest word
    for feature in features:
        if words := quoted_words(feature):
            waiting[max(sorted(words), key=len)][feature] = words
    for document, blob in corpus:
        for sentence in unpack(blob):
            written = [document.text[sentence.start : sentence.end], *sentence.words]
            participles = (
                w for w, tag in zip(sentence.words, sentence.tags, strict=True) if tag == "JJ"
            )
            verbs = filter(None, (verb_of_participle(word.lower()) for word in participles))
            present = set(_WORD.findall(" ".join([*written, *sentence.lemmas, *verbs]).lower()))
            for word in present & waiting.keys():
                waiting[word] = {f: w for f, w in waiting[word].items() if not w <= present}
                if not waiting[word]:
                    del waiting[word]
        if not waiting:
            break
    return {feature for features in waiting.values() for feature in features}


def quoted_words(feature: str) -> set[str]:
    """Return the content words that a pattern or a cue has from a text."""
    if feature.startswith(("cue: ", "kind: ")):
        found = _QUOTING_CUE.fullmatch(feature)
        feature = found[found.lastindex or 0] if found else ""
    return set(_WORD.findall(_NOT_LITERAL.sub("", feature).lower())) - FUNCTION_WORDS
