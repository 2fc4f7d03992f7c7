"""Find the patterns and cues whose words no sentence of a corpus has."""

import re
from collections import defaultdict
from collections.abc import Iterable

from relgraph.rules.cue import Cue, Feature, Symbol, parse_feature
from relgraph.rules.pattern import SLOTS, Pattern
from relgraph.text.english.words import FUNCTION_WORDS
from relgraph.text.links.tree import verb_of_participle
from relgraph.text.parsing.parse import ParsedText, unpack

_WORD = re.compile(r"[^\W_]+")
_CLASS = re.compile(r"@[A-Z_]+")


def unattested(features: Iterable[str], corpus: Iterable[ParsedText]) -> set[str]:
    """Return the features that quote words which no one sentence holds."""
    waiting: dict[str, dict[str, set[str]]] = defaultdict(dict)  # by their longest word
    for feature in features:
        if words := quoted_words(feature):
            waiting[max(sorted(words), key=len)][feature] = words
    endings = {len(word) - 1 for word in waiting if word[0] == "-"}
    for document, blob in corpus:
        for sentence in unpack(blob):
            written = [document.text[sentence.start : sentence.end], *sentence.words]
            participles = (
                w for w, tag in zip(sentence.words, sentence.tags, strict=True) if tag == "JJ"
            )
            verbs = filter(None, (verb_of_participle(word.lower()) for word in participles))
            text = " ".join([*written, *sentence.lemmas, *verbs]).lower()
            present = set(_WORD.findall(f"{text} {text.replace('.', '')}"))  # names lose their dots
            present |= {f"-{word[-length:]}" for length in endings for word in present}
            for word in present & waiting.keys():
                waiting[word] = {f: w for f, w in waiting[word].items() if not w <= present}
                if not waiting[word]:
                    del waiting[word]
        if not waiting:
            break
    return {feature for features in waiting.values() for feature in features}


def quoted_words(feature: str) -> set[str]:
    """Return the content words that a pattern or a cue, as it is written, has from a text."""
    parsed = parse_feature(feature)
    if isinstance(parsed, Cue) and parsed.symbol is Symbol.TYPE_ENDING:
        return {f"-{parsed.get('letters')}"}
    tokens = " ".join(_quoted(parsed)).split()
    literal = (token for token in tokens if not _CLASS.fullmatch(token) and token not in SLOTS)
    return set(_WORD.findall(" ".join(literal).lower())) - FUNCTION_WORDS


def _quoted(feature: Feature) -> tuple[str, ...]:
    if isinstance(feature, Pattern):
        return feature.row or feature.lemmas
    if inner := feature.get("feature"):
        return _quoted(inner)
    return (*feature.lemmas, feature.get("text") or "")
