"""Link a verb to its arguments. A copula gives its links to what it predicates."""

import re
from itertools import pairwise

from relgraph.text.english.lists import word_list
from relgraph.text.english.words import SHARES
from relgraph.text.links.linked_tree import IS, LinkedTree
from relgraph.text.links.tree import ACTORS, CLAUSE
from relgraph.text.mentions.mention import UNTYPED
from relgraph.text.parsing.parse import SUBJECTS
from relgraph.text.values.amounts import PERCENT

_COPULAS = word_list("links.copulas")
_LIGHT_VERBS = word_list("links.light_verbs")
_GIVING = word_list("links.giving")
_MEANS = word_list("links.means")
_MOST = word_list("links.most")
_CLAUSES = frozenset(
    [
        "advcl",
        "ccomp",
        "xcomp",
        "parataxis",
        "dep",
        "csubj",
        "csubjpass",
        "npadvmod",
        "advmod",
        "intj",
        "meta",
    ]
)


def link_verb(tree: LinkedTree, verb: int) -> None:
    subjects = tree.subjects(verb)
    passive = tree.is_passive(verb)
    predicates = tree.below(verb, "attr", "acomp", "oprd")
    if predicates:  # "is a poet, and the head of Acme"
        predicates += [n for n in tree.below(verb, "conj", "npadvmod", "dep") if tree.is_post(n)]
    complements = tree.complements(verb)
    owners = [verb]
    if tree.lemmas[verb] in _COPULAS and predicates:
        owners = [token for token in tree.listed(predicates[0]) if token not in tree.mention_at]
        owners = owners or [verb]
    if verb in owners:
        # "Ann was given it" is "it was given to Ann".
        is_given = tree.lemmas[verb] in _GIVING and tree.below(verb, "dobj")
        for subject in subjects:
            tree.link(verb, ("to" if is_given else "obj") if passive else "subj", subject)
            for whole in _wholes(tree, subject) if passive else ():
                tree.link(verb, "obj", whole)
    described = subjects
    if not passive and (objects := tree.below(verb, "dobj")) and tree.below(verb, "oprd"):
        described = objects
    for predicate in predicates:
        if not tree.is_verb(predicate):
            for subject in described:
                tree.identify(subject, predicate)
                if tree.label(predicate) == "NATIONALITY":
                    tree.link(tree.antecedents.get(subject, subject), IS, predicate)
    for name, obj in complements:
        if name == "by" and passive:
            name = "subj"
        if name == "as" and (tree.kind(obj) == "person" or tree.lemmas[verb] == "know"):
            objects = [o for o in tree.below(verb, "dobj") if tree.label(o) == "PERSON"]
            for subject in objects or subjects:
                tree.identify(subject, obj)
            _link_post(tree, verb, obj, complements)
        if name == "obj" and tree.lemmas[verb] == "have":  # "has a son": the son of
            for noun in tree.listed(obj):
                for subject in subjects if tree.kind(noun) in ACTORS else ():
                    tree.link(noun, "of", subject)
        if (tree.lemmas[verb], name) in (("include", "obj"), ("be", "among")):
            for subject in subjects:
                tree.identify(subject, obj)
        if not passive:
            _link_doer(tree, verb, name, obj, subjects)
        for whole in _wholes(tree, obj) if name == "obj" else ():
            tree.link(verb, name, whole)
        for owner in owners:
            tree.link(owner, name, obj)
    _link_rest_of_clause(tree, verb, owners[0], subjects)


def _link_post(tree: LinkedTree, verb: int, post: int, complements: list[tuple[str, int]]) -> None:
    """In "served as head at Acme" and "joined Acme as head", the post is at Acme."""
    is_placed = any(name in ("of", "at", "for") for name, _ in tree.prepositions(post))
    for name, other in complements:
        if other == post or name == "as":
            continue
        if tree.lemmas[verb] in ("serve", "work", "act"):
            tree.link(post, name, other)
        elif name in ("obj", "to") and tree.label(other) in ("ORG", UNTYPED) and not is_placed:
            tree.link(post, "of", other)


def _link_doer(tree: LinkedTree, verb: int, link: str, noun: int, subjects: list[int]) -> None:
    """In "Ann grew rich with the sale of Acme" and "Ann completed the sale", the sale is hers."""
    is_done = link in _MEANS or (link == "obj" and tree.lemmas[verb] in _LIGHT_VERBS)
    if is_done and noun not in tree.mention_at and tree.kind(noun) == "event":
        links = {name for name, _ in tree.prepositions(noun)}
        if "of" in links and "by" not in links and not tree.below(noun, "poss"):
            for subject in subjects:
                tree.link(noun, "by", subject)


def is_most(lemmas: list[str]) -> bool:
    """Whether words such as "a controlling stake" or "80 %" speak of more than half."""
    percentages = [
        float(number)
        for number, unit in pairwise(lemmas)
        if unit in PERCENT and re.fullmatch(r"\d+(\.\d+)?", number)
    ]
    return max(percentages) > 50 if percentages else not _MOST.isdisjoint(lemmas)


def _wholes(tree: LinkedTree, noun: int) -> list[int]:
    """What is done to "all of Acme" or to "a majority share in Acme" is done to Acme."""
    if noun in tree.mention_at and not tree.is_value(noun):
        return []
    first = max(tree.mention_at[noun].first - 1 if noun in tree.mention_at else noun - 4, 0)
    phrase = tree.lemmas[first : noun + 1]
    if not ((phrase[-1] in SHARES or phrase[-1] in _MOST) and is_most(phrase)):
        return []
    below = [obj for name, obj in tree.prepositions(noun) if name in ("of", "in")]
    for share in [obj for obj in below if tree.lemmas[obj] in SHARES]:
        below += [obj for name, obj in tree.prepositions(share) if name in ("of", "in")]
    return [obj for obj in below if obj in tree.mention_at and not tree.is_value(obj)]


def _link_rest_of_clause(tree: LinkedTree, verb: int, owner: int, subjects: list[int]) -> None:
    has_relative = False
    for child in tree.children.get(verb, ()):
        dep = tree.deps[child]
        if child in tree.antecedents or any(
            grandchild in tree.antecedents for grandchild in tree.children.get(child, ())
        ):
            has_relative = True
        if dep not in _CLAUSES and dep not in SUBJECTS and dep != "appos":
            continue
        is_prefix = tree.deps[verb] == "amod" and child in tree.mention_at  # "Oslo-based"
        if child in subjects or child in tree.antecedents or is_prefix:
            continue
        if tree.is_post(child) and subjects and (dep not in SUBJECTS or child < subjects[0]):
            tree.identify(subjects[0], child)  # "A native of Oslo, she ..."
        elif dep in SUBJECTS:
            tree.link(verb, "obj" if dep == "nsubjpass" else "subj", child)
            tree.same += [(child, subject) for subject in subjects]
        elif tree.is_verb(child) or tree.is_noun(child) or child in tree.children:
            tree.link(owner, "to" if dep == "xcomp" else CLAUSE, child)
    if tree.deps[verb] == "relcl" and not has_relative and subjects != [tree.heads[verb]]:
        tree.link(verb, CLAUSE if tree.below(verb, "dobj") else "obj", tree.heads[verb])
    if tree.deps[verb] == "conj" and (not subjects or tree.below(verb, *SUBJECTS)):
        tree.links[tree.heads[verb], CLAUSE, owner] = None
