"""Learn what the phrases of a type, such as DRUG, look like.

WordNet's hyponyms, the user's examples and the text's own "drugs such as X" label some phrases.
The teacher's word model carries those labels over to the rest of the corpus's phrases. The result
is distilled into weights that need no teacher.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from relgraph.learning.teacher import Teacher
from relgraph.records import TypeDefinition, lot
from relgraph.resources.hyponyms import HyponymSource, first_sense, named_senses
from relgraph.resources.wordnet import open_wordnet
from relgraph.rules.cue import Cue, Symbol
from relgraph.rules.phrase_types import DIMENSIONS, Wording, can_have_a_type
from relgraph.rules.sentence_graph import SentenceGraph
from relgraph.text.analysis import analyse
from relgraph.text.parsing.parse import ParsedText, unpack

_MOST_PHRASES, _MOST_USES = 10_000, 10
_MOST_CHARS = 3_000_000  # that are searched for them
_MOST_HYPONYMS = 2500
_OTHER_NOUNS = 4000
_NEAR_TRUST = 0.3  # in a no for a noun that WordNet files beside the type's own
_CALLED = 4.0  # log-odds for a phrase that the text calls by the type's noun
_VECTOR_SCALE, _USE_SCALE = 3.0, 5.0
_SMOOTHING = 4.0  # of the teacher's model, so that it can overrule WordNet: lithium is a drug too
_NEGLIGIBLE = 0.04

type Labels = dict[Wording, tuple[float, float]]  # a probability, and the trust in it


def corpus_wordings(corpus: Iterable[ParsedText]) -> list[Wording]:
    """Return some uses of the commonest phrases and names of a corpus."""
    found: set[Wording] = set()
    chars = 0
    for document, blob in corpus:
        for analysis in analyse(enumerate(unpack(blob))):
            graph = SentenceGraph(analysis)
            graph.add_phrases()
            found.update(Wording.of(graph, e) for e in graph.mentions if can_have_a_type(e))
        if (chars := chars + len(document.text)) > _MOST_CHARS:
            break
    uses: dict[str, list[Wording]] = defaultdict(list)
    for wording in sorted(found, key=lambda each: (lot(repr(each)), each)):
        uses[_text(wording)].append(wording)
    commonest = sorted(uses, key=lambda text: (-len(uses[text]), lot(text), text))
    return [each for text in commonest[:_MOST_PHRASES] for each in uses[text][:_MOST_USES]]


class TypeLearner:
    def __init__(self, name: str, definition: TypeDefinition, hyponyms: HyponymSource) -> None:
        self.name, self.definition = name, definition
        roots = named_senses(definition.means) or _shared_senses(definition.members)
        self.nouns = {word.lower() for root in roots for word in root.lemma_names()}
        self._files = {root.lexname() for root in roots}
        self._below = hyponyms([root.name() for root in roots])
        above = (each for root in roots for each in root.closure(lambda s: s.hypernyms()))
        # "The drug" names no drug, but a "leader" or a "chief" is a title.
        self._nouns_alone = self.nouns.difference(definition.members)
        self._too_general = self._nouns_alone | {
            word for each in above for word in each.lemma_names()
        }

    def learn(self, phrases: Sequence[Wording], teacher: Teacher | None) -> dict[Cue, float]:
        labels = self._dictionary_labels()
        labels |= {each: label for each in phrases if (label := self._label(each))}
        if not any(target for target, _ in labels.values()):
            return {Symbol.TYPE_BIAS(self.name): -_CALLED}
        if teacher:
            labels |= self._taught_labels(labels, phrases, teacher)
        weights = self._distilled(labels)
        weights |= {Symbol.TYPE_ALONE(self.name, noun): -3 * _CALLED for noun in self._nouns_alone}
        return weights | {Symbol.TYPE_CALLED(self.name, noun): _CALLED for noun in self.nouns}

    def dictionary_cues(self) -> set[Cue]:
        """Return the cues that owe nothing to the corpus."""
        cues = {cue for each in self._dictionary_labels() for cue in each.cues(self.name)}
        return cues | {Symbol.TYPE_CALLED(self.name, noun) for noun in self.nouns}

    def _dictionary_labels(self) -> Labels:
        usual = (word for word, rank in self._below.items() if rank == 1)
        nouns = [*_some(usual, _MOST_HYPONYMS), *_some(_all_nouns(), _OTHER_NOUNS), *self.nouns]
        wordings = map(Wording.from_text, sorted(nouns))
        labels = {each: label for each in wordings if (label := self._label(each))}
        members = _some(self.definition.members, _MOST_HYPONYMS)
        trust = max(1.0, 100 / max(len(members), 10))
        return labels | {Wording.from_text(each): (1.0, trust) for each in members}

    def _label(self, wording: Wording) -> tuple[float, float] | None:
        """What WordNet and the text say of a phrase, if anything."""
        words = wording.words
        if "_".join(words) in self._too_general:
            return 0.0, 3.0
        if not self.nouns.isdisjoint(wording.kinds):
            return 1.0, 1.0
        for start in range(len(words)):
            noun = "_".join(words[start:])
            if self._below.get(noun) == 1 and (not start or "of" not in words):
                return None if noun in self.nouns else (1.0, 1.0)
        noun = "_".join(words)
        if noun not in self._below and (sense := first_sense(noun)):
            return 0.0, _NEAR_TRUST if sense.lexname() in self._files else 1.0
        return None

    def _taught_labels(self, known: Labels, phrases: Sequence[Wording], teacher: Teacher) -> Labels:
        """Judge each phrase by the word model, which reads it whole, and by all its uses."""
        links: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
        for each in phrases:
            links[_text(each)].update(each.links)
        labels = {_text(each): label for each, label in known.items()}
        texts = list(dict.fromkeys([*labels, *links, *(each.head for each in phrases)]))
        vectors = teacher.directions(texts)
        uses = normalize(
            DictVectorizer(sort=False).fit_transform(links[t] or {(): 1} for t in texts)
        )
        meanings = sparse.csr_array(np.array([vectors[text] for text in texts]))
        rows = sparse.hstack([meanings * _VECTOR_SCALE, uses * _USE_SCALE], format="csr")
        guesses = _fitted(rows, list(labels.values()), _SMOOTHING).predict_proba(rows)[:, 1]
        guessed = dict(zip(texts, guesses.tolist(), strict=True))
        is_open = (each for each in phrases if known.get(each, (0, 0)) <= (0, 1))
        return {each: (_by_its_head(each, guessed), 1.0) for each in is_open}

    def _distilled(self, labels: Labels) -> dict[Cue, float]:
        columns = DictVectorizer(sort=False)
        words = columns.fit_transform(dict.fromkeys(each.cues(self.name), 1) for each in labels)
        vectors = sparse.csr_array(np.array([each.vector() for each in labels]) * _VECTOR_SCALE)
        model = _fitted(sparse.hstack([words, vectors], format="csr"), list(labels.values()))
        by_words, by_vectors = np.split(model.coef_[0], [-DIMENSIONS])
        weights = dict(zip(columns.feature_names_, by_words.tolist(), strict=True))
        weights[Symbol.TYPE_BIAS(self.name)] += float(model.intercept_[0])
        for number, weight in enumerate(by_vectors.tolist()):
            weights[Symbol.TYPE_VECTOR(self.name, str(number))] = weight * _VECTOR_SCALE
        return {cue: round(w, 3) for cue, w in weights.items() if abs(w) >= _NEGLIGIBLE}


def _by_its_head(wording: Wording, guessed: Mapping[str, float]) -> float:
    """The word model takes "aspirin therapy" and "a dose of aspirin" for drugs."""
    whole, head = guessed[_text(wording)], guessed[wording.head]
    has_one = any(guessed.get(word, 0.0) > max(head, 0.5) for word in wording.words)
    return min(whole, head) if has_one else whole


def _fitted(
    rows: sparse.csr_array, labels: Sequence[tuple[float, float]], alpha: float = 1.0
) -> LogisticRegression:
    """Each row counts as a yes and as a no, in the shares of its label."""
    targets, trust = np.array(labels).T
    yes, no = trust * targets, trust * (1 - targets)
    # A type with few known members must not be drowned by all the other nouns.
    shares = np.concatenate([yes * max(1.0, no.sum() / yes.sum() / 25), no])
    kept = np.flatnonzero(shares > 1e-3)
    model = LogisticRegression(alpha=alpha, max_iter=300, tol=1e-3)
    return model.fit(rows[kept % len(targets)], kept < len(targets), sample_weight=shares[kept])


def _shared_senses(members: Sequence[str]) -> list:
    """With no word for a type, take what WordNet calls most of its members, if it is narrow."""
    senses = list(filter(None, map(first_sense, _some(members, 200))))
    above = Counter(each for sense in senses for each in {*sense.closure(lambda s: s.hypernyms())})
    shared = [each for each, count in above.items() if count >= max(2, 0.7 * len(senses))]
    deepest = max(shared, key=lambda each: (each.min_depth(), each.name()), default=None)
    return [deepest] if deepest and deepest.min_depth() >= 5 else []


def _all_nouns() -> Iterable[str]:
    return (noun for noun in open_wordnet().all_lemma_names("n") if re.fullmatch("[a-z_]+", noun))


def _some(words: Iterable[str], count: int) -> list[str]:
    return sorted(set(words), key=lambda word: (lot(word), word))[:count]


def _text(wording: Wording) -> str:
    return " ".join(wording.words)
