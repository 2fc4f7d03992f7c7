"""Find all of a sentence's links."""

from collections import defaultdict

from relgraph.text.english.words import KIN
from relgraph.text.links.asides import link_aside
from relgraph.text.links.clauses import link_verb
from relgraph.text.links.linked_tree import IS, Link, LinkedTree
from relgraph.text.links.phrases import link_noun
from relgraph.text.links.tree import CLAUSE, PARTS
from relgraph.text.mentions.mention import Mention
from relgraph.text.parsing.parse import ASIDE, Sentence


def find_links(
    sentence: Sentence, mentions: list[Mention]
) -> tuple[list[Link], list[tuple[int, int]]]:
    """Return the sentence's links, and the pairs of mention heads that the grammar equates."""
    tree = LinkedTree(sentence, mentions)
    for token, tag in enumerate(sentence.tags):
        if tree.node[token] != token or tree.deps[token] in ("aux", "auxpass", "prep"):
            continue
        if tree.is_verb(token):
            link_verb(tree, token)
        elif (token in tree.children or tree.deps[token] == "conj") and tag not in ("IN", "TO"):
            link_noun(tree, token)
    for token, dep in enumerate(sentence.deps):
        if dep == ASIDE:
            root = tree.node[token]
            if root == token:
                link_aside(tree, root, mentions)
    aliases = _merge_identities(tree)
    _share_with_couple(tree)
    _find_whose_kin(tree)
    _tie_loose_ends(tree)
    links = list(tree.links)
    for relative, noun in tree.antecedents.items():
        named = [head for head, label, other in links if label == IS and other == noun]
        if names := [name for name in (noun, *named[:1]) if name in tree.mention_at]:
            aliases.append((names[0], relative))
    return links, aliases


def _merge_identities(tree: LinkedTree) -> list[tuple[int, int]]:
    """Give a name the links of the nouns that describe it. Returns names that are one."""
    descriptions: dict[int, list[int]] = defaultdict(list)
    described: dict[int, list[int]] = defaultdict(list)
    aliases = []
    for one, other in tree.same:
        descriptions[one].append(other)
        described[other].append(one)
        if one in tree.mention_at and other in tree.mention_at:
            aliases.append((one, other))
    equated = descriptions.keys() | described.keys()
    incoming: dict[int, list[tuple[int, str]]] = defaultdict(list)
    for head, label, dependent in tree.links:
        if dependent in equated:
            incoming[dependent].append((head, label))
    for name in sorted(equated & tree.mention_at.keys()):
        if tree.is_value(name) or tree.label(name) == "NATIONALITY":
            continue
        reached = [name]
        # In this order: that Bo and his wife are a team does not make Bo a wife.
        for others in (described, descriptions):
            for token in reached:
                reached += [
                    n for n in others[token] if n not in reached and n not in tree.mention_at
                ]
        for noun in reached[1:]:
            if tree.lemmas[noun] not in PARTS or tree.below(noun, "prep")[1:]:
                tree.links[name, IS, noun] = None
            for head, label in incoming[noun]:
                if head != name and label != "as" and head not in reached:
                    tree.links[head, label, name] = None
    for one, other in tree.same:
        if one not in tree.mention_at and other not in tree.mention_at:
            tree.links[one, IS, other] = None
            # What is said of "drugs such as aspirin" is said of aspirin.
            is_shared = tree.lemmas[one] in PARTS or tree.deps[other] in ("appos", "pobj", "conj")
            for head, label in incoming[one] if is_shared else ():
                if head != other:
                    tree.links[head, label, other] = None
    return aliases


def _share_with_couple(tree: LinkedTree) -> None:
    """In "Ann and Bo live with their son", what is said of "their" is said of both."""
    plurals = [t for t in tree.mention_at if tree.words[t].lower() in ("they", "their")]
    root = tree.deps.index("ROOT") if plurals and "ROOT" in tree.deps else None
    people = {
        dependent
        for head, label, dependent in tree.links
        if head == root and label in ("subj", "obj", "to") and dependent < plurals[0]
        if tree.label(dependent) == "PERSON" or tree.words[dependent].lower() in ("he", "she", "i")
    }
    for head, label, dependent in list(tree.links) if len(people) == 2 else ():
        if dependent in plurals:
            tree.links |= dict.fromkeys((head, label, person) for person in sorted(people))


def _find_whose_kin(tree: LinkedTree) -> None:
    """In "Bo and wife Ann" and "Bo lives with wife Ann", she is Bo's."""
    owned = {head for head, label, _ in tree.links if label in ("of", "poss")}
    for noun, lemma in enumerate(tree.lemmas):
        if lemma not in KIN or noun in owned or noun in tree.mention_at or not noun:
            continue
        owners = []
        if tree.words[noun - 1] == "and" and noun > 1:
            # In "daughter Ann and son Bo", he is not Ann's.
            partner = tree.node[noun - 2]
            is_kin = any(
                tree.lemmas[o] in KIN for h, name, o in tree.links if (h, name) == (partner, IS)
            )
            owners = [] if is_kin and lemma not in ("wife", "husband") else [partner]
        elif tree.words[noun - 1] == "with":
            owners = tree.subjects(tree.heads[noun - 1])
        for owner in owners:
            if tree.label(owner) == "PERSON" or tree.words[owner].lower() in ("he", "she", "i"):
                tree.links[noun, "of", owner] = None


def _tie_loose_ends(tree: LinkedTree) -> None:
    """Hang what no rule above has linked on the nearest word that has a link."""
    linked = {token for head, _, dependent in tree.links for token in (head, dependent)}
    group = {token: {token} for token in linked | tree.mention_at.keys()}
    pairs = [(head, dependent) for head, _, dependent in tree.links]
    loose = []
    for token in sorted(group):
        above = tree.heads[token]
        while above not in linked and tree.heads[above] != above:
            above = tree.heads[above]
        if above not in group:
            group[above] = {above}
        if token not in tree.antecedents:
            loose.append((above, token))
    for index, (head, dependent) in enumerate(pairs + loose):
        one, other = sorted((group[head], group[dependent]), key=len)
        if one is not other:
            other |= one
            group.update(dict.fromkeys(one, other))
            if index >= len(pairs):
                tree.links[head, CLAUSE, dependent] = None
