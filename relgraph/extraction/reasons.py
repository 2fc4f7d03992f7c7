"""Say in words what raised and lowered a match's confidence."""

from dataclasses import dataclass

from relgraph.extraction.matcher import RelationMatcher
from relgraph.extraction.rivals import Match
from relgraph.probability import log_odds
from relgraph.records import Relation
from relgraph.rules.cue import Cue, Feature, Symbol, role_key
from relgraph.rules.fit import Fit, fit
from relgraph.rules.pattern import Item
from relgraph.rules.sentence_graph import SentenceGraph
from relgraph.rules.wording import pattern_text

_WORTH_SAYING = 0.15  # log-odds
_WORDS = {
    Symbol.BIAS: "most pairs state nothing, so every match starts low",
    Symbol.NO_PATH: "the grammar does not join the two",
    Symbol.PATH_LENGTH: "the roles are {links} links apart",
    Symbol.LINK: 'a link "{label}" lies between the roles',
    Symbol.LINKS: 'the links between the roles are "{steps}"',
    Symbol.FIRST_LINK: 'the first role has the link "{step}"',
    Symbol.LAST_LINK: 'the second role has the link "{step}"',
    Symbol.TYPED_LINKS: 'a {first} and a {second} are joined by "{steps}"',
    Symbol.ITEM: "{item} joins the roles",
    Symbol.DETAIL: '"{text}" goes with the joining word',
    Symbol.LINK_TO: '{item} is reached by the link "{step}"',
    Symbol.LINK_FROM: '{item} leads on by the link "{step}"',
    Symbol.THROUGH_A_NAME: "the way between the roles passes another name",
    Symbol.TAGGED: "{role} is tagged {label}",
    Symbol.SURELY: "{role} is surely a {label}",
    Symbol.MISTYPED: "a filler is tagged {label}, where {type} is wanted",
    Symbol.OTHER_TYPE: "a filler is surely of another type",
    Symbol.UNMARKED_MODIFIER: "{role} only stands in front of a noun",
    Symbol.UNRESOLVED: '{role} is a "{pronoun}" with no known name',
    Symbol.RESOLVED: '{role} is a "{pronoun}" that stands for an earlier name',
    Symbol.ORDINARY_WORDS: "{role} is made of ordinary words",
    Symbol.LOWER_CASE: "a name has no capital letter",
    Symbol.PLAINLY_A_PERSON: "{role} is plainly a person",
    Symbol.NAME_SHAPE: "{role} is a {label} of {words} words",
    Symbol.DESCRIBED_AS: '{role} is called a "{text}"',
    Symbol.NOUN_CLASS: 'a noun for {role} is of the class "{class}"',
    Symbol.NAMED: '{role} has "{text}" in its name',
    Symbol.HEAD: '{role} is a phrase about "{text}"',
    Symbol.PHRASE_FORM: "{role} is {number}, with the article: {determiner}",
    Symbol.TYPE_ODDS: "the wording of {role} scores {log_odds} for its type",
    Symbol.UNFILLED: "the word that joins the roles is not of its role's type",
    Symbol.SAME_NOUN: "one noun describes both",
    Symbol.EACH_THEIR_OWN: "both are listed under a plural",
    Symbol.LONG_LIST: "both are in a longer list",
    Symbol.SAME_LINK: "both have the same link to one word",
    Symbol.PART: "only a share of the thing is meant",
    Symbol.PLAN: "it is a plan or an offer",
    Symbol.OWNER: "{role} only has the thing that is meant",
    Symbol.PRESENT: "{item} is in the present tense",
    Symbol.HEADING: "it is a heading",
    Symbol.MISREAD_HEADING: "it is a headline that is easily misread",
    Symbol.PASSES_A_FILLER: "a nearer name could fill a role",
    Symbol.DISPLACED: "the joining word has another name of its own",
    Symbol.DETOUR: '{role} has the link "{taken}" to {item}, which has another by "{passed}"',
    Symbol.DISTANCE: "the roles are under {under} words apart",
    Symbol.RIVAL_BETWEEN: "another name like {like} stands between",
    Symbol.FOLLOWS: '{role} comes after "{text}"',
    Symbol.PRECEDES: '{role} comes before "{text}"',
    Symbol.BETWEEN: '"{text}" stands between the roles',
}


@dataclass(frozen=True)
class Reason:
    text: str
    weight: float  # log-odds: above zero, it raised the confidence


def cue_text(cue: Cue, relation: Relation) -> str:
    values = {name: _shown(name, cue.get(name), relation) for name in cue.symbol.fields}
    return _WORDS[cue.symbol].format_map(values)


def _shown(field: str, value: str | Item, relation: Relation) -> str:
    if isinstance(value, Item):
        return (
            f'"{value.name.replace("_", " ")}"' if value.pos else f"a word for a {value.name[1:]}"
        )
    if field in ("role", "like"):
        return list(relation.roles)[int(value)] if value.isdigit() else "one of the two"
    is_link = field in ("step", "steps", "taken", "passed")
    return value.replace("<", "").replace(">", "") if is_link else value


def reasons_for(matcher: RelationMatcher, graph: SentenceGraph, match: Match) -> list[Reason]:
    """Return what went into a match's confidence, the weightiest first."""
    relation, score = matcher.relation, matcher.score(graph, match.pairing, match.patterns)

    def words(feature: Feature) -> str:
        if isinstance(feature, Cue):
            return cue_text(feature, relation)
        return f"it fits {pattern_text(feature, relation)}"

    reasons = [Reason(words(each), matcher.weights.get(each, 0.0)) for each in score.features]
    if not score.is_weighed:
        vouched = matcher.vouched(match.patterns)
        reasons.append(Reason("the rule stands on its wording", log_odds(vouched)))
        rest = log_odds(score.by_wording) - sum(reason.weight for reason in reasons)
        fillers = zip(match.pairing.entities, relation.roles.items(), strict=True)
        unsure = [f"{r} is not tagged {t}" for e, (r, t) in fillers if fit(e, t) < Fit.SUITED]
        reasons += [Reason(" and ".join(unsure), rest)] if unsure else []
    confidence = score.by_wording
    roles = {role_key(relation, slot): role for slot, role in enumerate(relation.roles)}
    for key, share in score.shares.items():
        role = roles[key]
        text = f"{role} may not suit its name, or its type {relation.roles[role]}"
        reasons.append(Reason(text, log_odds(confidence * share) - log_odds(confidence)))
        confidence *= share
    rival = log_odds(match.confidence) - log_odds(confidence)
    reasons.append(Reason("a closer match has the same words", rival))
    telling = (
        Reason(r.text, round(r.weight, 2)) for r in reasons if abs(r.weight) >= _WORTH_SAYING
    )
    return sorted(telling, key=lambda reason: -abs(reason.weight))
