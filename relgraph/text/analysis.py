"""Read a parsed document: its mentions, the entities behind them, and the links between words."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from relgraph.text.coreference.names import Names, Referent
from relgraph.text.coreference.naming import name_given
from relgraph.text.coreference.pronouns import Pronouns
from relgraph.text.english.lists import word_list
from relgraph.text.english.nouns import noun_classes
from relgraph.text.english.words import FEMALE, MALE
from relgraph.text.links.linked_tree import IS, Link
from relgraph.text.links.linking import find_links
from relgraph.text.links.repairs import repair
from relgraph.text.mentions.mention import UNTYPED, Mention
from relgraph.text.mentions.spotting import find_mentions
from relgraph.text.parsing.parse import Sentence

# Names are joined this many characters at a time, which bounds memory on a huge document.
_WINDOW = 100_000

# What a describing noun says of a name's type. A "leader" or a "maker" is often a company.
_DESCRIBES = {
    "person": ("PERSON", 0.9),
    "org": ("ORG", 1.5),
    "place": ("PLACE", 0.9),
    "work": ("WORK", 1.5),
    "thing": ("PRODUCT", 0.9),
}
_DEFINES = {"ORG": 2.0, "PLACE": 1.5, "PRODUCT": 0.9, "PERSON": 1.0}  # more, in "X is a village"
_ALSO_COMPANIES = word_list("mentions.also_companies")
_ALSO_CALLED = re.compile(
    r"(?: ,| \()?(?: (?:also|better|best|commonly|often|formerly|now|simply|or|and|later))* "
    r"(?:known(?: \w+ly)? as|referred to as|abbreviated(?: as| to)?|a\.?k\.?a\.?|nicknamed|doing "
    r"business as|or simply|formerly|previously|stylized as|shortened to|n[ée]e|(?<=, )called)"
    r"(?: the| simply| \")*"
)


@dataclass(slots=True)
class Analysis:
    sentence: Sentence
    mentions: list[Mention]
    links: list[Link]
    aliases: list[tuple[int, int]]
    entities: dict[Mention, Referent] = field(default_factory=dict)


def analyse(sentences: Iterable[tuple[int, Sentence]]) -> Iterator[Analysis]:
    """Read one document's numbered sentences, in order. Some may be left out."""
    names, pronouns = Names(), Pronouns()
    for _, window in groupby(sentences, key=lambda numbered: numbered[1].start // _WINDOW):
        analyses = {number: _analyse_alone(sentence) for number, sentence in window}
        _identify_names(list(analyses.values()), names)
        for number, analysis in analyses.items():
            _learn_from_descriptions(analysis)
            _join_other_names(analysis, names)
            _join_given_names(analysis, names)
            _join_relatives(analysis)
            pronouns.resolve(
                number, analysis.sentence, analysis.mentions, analysis.links, analysis.entities
            )
        yield from analyses.values()


def _analyse_alone(sentence: Sentence) -> Analysis:
    mentions = find_mentions(sentence)
    if not mentions:
        return Analysis(sentence, [], [], [])
    repair(sentence, mentions)
    return Analysis(sentence, mentions, *find_links(sentence, mentions))


def _identify_names(analyses: list[Analysis], names: Names) -> None:
    named = []
    for analysis in analyses:
        for mention in analysis.mentions:
            if mention.form == "value":
                span = mention.span(analysis.sentence)
                analysis.entities[mention] = Referent(span, label=mention.label)
            elif mention.form == "name":
                words = analysis.sentence.words[mention.first : mention.end]
                # Of two names as long, the text's is better written than the headline's.
                length = len(" ".join(words).split()) - analysis.sentence.is_heading / 2
                named.append((length, analysis, mention))
    for _, analysis, mention in sorted(named, key=lambda one: -one[0]):
        analysis.entities[mention] = names.entity(analysis.sentence, mention)


def _learn_from_descriptions(analysis: Analysis) -> None:
    sentence, entities = analysis.sentence, analysis.entities
    at = {mention.head: mention for mention in entities if mention.form == "name"}
    for head, label, dependent in analysis.links:
        if head not in at:
            continue
        entity = entities[at[head]]
        if label == IS and dependent not in at:
            noun = sentence.lemmas[dependent]
            entity.kinds.add(noun)
            if noun in MALE or noun in FEMALE:
                entity.vote("PERSON", 2)
                entity.pronoun = entity.pronoun or ("he" if noun in MALE else "she")
            elif described := _DESCRIBES.get(noun_classes().get(noun, "")):
                is_title = dependent == at[head].first - 1 and described[0] == "PERSON"
                is_defining = sentence.deps[dependent] == "attr" and noun not in _ALSO_COMPANIES
                defining = _DEFINES.get(described[0], 0) * is_defining
                entity.vote(described[0], described[1] + 0.3 * is_title + defining)
    for mention in at.values():
        before = sentence.words[mention.first - 1].lower().rstrip(".") if mention.first else ""
        if before in ("mr", "mrs", "ms", "miss") and entities[mention].pronoun is None:
            entities[mention].pronoun = "he" if before in MALE else "she"


def _join_other_names(analysis: Analysis, names: Names) -> None:
    """After a name may come its acronym, its short form, its native spelling or another name."""
    tokens, entities = analysis.sentence.words, analysis.entities
    named = [mention for mention in analysis.mentions if mention.form == "name"]
    for index, name in enumerate(named):
        end = name.end
        if tokens[end : end + 1] == ["("] and ")" in tokens[end:]:
            end = tokens.index(")", end) + 1
        for other in named[index + 1 :]:
            if other.first < end:
                is_same = _is_other_name(tokens, name, other)
            else:
                is_same = bool(_ALSO_CALLED.fullmatch(" ".join(["", *tokens[end : other.first]])))
            if is_same and _is_new_name(tokens, name, other):
                entities[name].name = entities[other].name
            if is_same:
                entities[other] = names.equate(entities[other], entities[name])
            if other.first >= end:
                break


def _join_given_names(analysis: Analysis, names: Names) -> None:
    """There is one thing in "Acme was founded as Vale Mills", as in "Jo was born as Johanna"."""
    entities = analysis.entities
    for name in analysis.mentions if "as" in analysis.sentence.words else ():
        if name.form == "name":
            other = name_given(analysis.sentence, name, analysis.mentions, analysis.links)
            if other and entities[other].label == entities[name].label:
                entities[other] = names.equate(entities[other], entities[name])


def _is_new_name(tokens: list[str], name: Mention, other: Mention) -> bool:
    """A company goes by the name that it has today, which is the one that other texts use."""
    return name.label == "ORG" and tokens[other.first - 1] in ("now", "renamed")


def _is_other_name(tokens: list[str], name: Mention, inside: Mention) -> bool:
    full = "".join(tokens[name.first : name.end]).lower()
    short = "".join(tokens[inside.first : inside.end]).replace(".", "")
    before = tokens[inside.first - 1].lower()
    if short[:1] > "\u036f" or before in (":", "née", "formerly", "or", "also", "aka"):
        return inside.label != "PLACE" or name.label == "PLACE"
    if before in ("previously", "now") and any(map(str.isdigit, tokens[name.end : inside.first])):
        return False  # "(born 1950 in Leningrad, now St Petersburg)"
    if before in ("born", "as", "previously", "now", "renamed"):
        return "PLACE" not in (name.label, inside.label) or name.label == inside.label
    if before not in ("(", ",", ";", '"') or tokens[inside.end] not in (")", ",", ";", '"'):
        return False
    letters = iter(full)
    abbreviates = short[:1].lower() == full[:1] and all(c in letters for c in short.lower())
    is_acronym = short.isupper() and inside.label in ("ORG", UNTYPED) and name.label == "ORG"
    return abbreviates or is_acronym


def _join_relatives(analysis: Analysis) -> None:
    at = {mention.head: mention for mention in analysis.mentions}
    for name, other in analysis.aliases:
        entity = analysis.entities.get(at[name])
        if entity and at[other].form == "relative" and at[name].form == "name":
            analysis.entities[at[other]] = entity
            if analysis.sentence.lemmas[other] in ("who", "whom"):
                entity.vote("PERSON", 0.9)
