"""Link a noun or a name to its owners, modifiers, appositions and prepositional phrases."""

from relgraph.text.english.lists import word_list
from relgraph.text.links.linked_tree import MODIFIER, LinkedTree
from relgraph.text.links.tree import ACTORS, PARTS
from relgraph.text.mentions.mention import UNTYPED

_POSTS = word_list("links.posts")
_PLACE_KINDS = word_list("links.place_kinds")
_NAMED_BODIES = word_list("links.named_bodies")
_UNITS = word_list("links.units")
_ADDRESSES = word_list("links.addresses")


def link_noun(tree: LinkedTree, noun: int) -> None:
    lemma = "" if noun in tree.mention_at else tree.lemmas[noun]
    for name, obj in tree.complements(noun):
        if (
            (name == "of" and lemma in PARTS)
            or (name in ("of", "as") and lemma in _POSTS and tree.kind(obj) == "person")
            or (name == "of" and lemma in _PLACE_KINDS and _names_the_place(tree, noun, obj))
            or (name in ("as", "including", "like") and tree.tags[noun] == "NNS")
        ):
            tree.identify(noun, obj)
        else:
            tree.link(noun, name, obj)
    modifiers = list(tree.children.get(noun, ()))
    if tree.deps[noun] == "conj" and lemma and not tree.below(noun, "det", "poss"):
        modifiers += [  # "her friend and teacher"
            child
            for child in tree.below(tree.heads[noun], "poss", "amod", "compound", "nmod")
            if child in tree.mention_at and tree.heads[noun] not in tree.mention_at
        ]
    for child in modifiers:
        dep = tree.deps[child]
        if dep == "poss":
            owned = _described_by(tree, noun, child) if not lemma else noun
            tree.link(owned, "of" if tree.kind(owned) in ACTORS else "poss", child)
        elif dep in ("appos", "conj") and tree.is_misplaced(noun, child):
            for subject in tree.subjects(noun):
                if tree.name_of(child) is None:
                    tree.identify(subject, child)
        elif dep == "appos" and not tree.is_list_comma(noun, child):
            if (noun in tree.mention_at and child in tree.mention_at) or tree.is_value(child):
                tree.link(noun, "comma", child)
            elif not tree.is_verb(child):
                tree.identify(noun, child)
        elif dep in ("compound", "nmod", "amod", "nummod", "npadvmod", "advmod", "dep"):
            _link_modifier(tree, noun, child)


def _names_the_place(tree: LinkedTree, noun: int, name: int) -> bool:
    """Oslo is "the city of Oslo", and Norway is not "Oslo, the largest city of Norway"."""
    describes_another = tree.deps[noun] in ("appos", "attr") or tree.below(noun, "appos")
    return tree.label(name) == "PLACE" and not describes_another


def _link_modifier(tree: LinkedTree, noun: int, child: int) -> None:
    is_name = noun in tree.mention_at and tree.mention_at[noun].form == "name"
    if tree.is_verb(child):  # "Oslo-based", "Acme-owned"
        for inner in tree.below(child, "npadvmod", "amod", "compound", "advmod"):
            if tree.is_noun(inner):
                where = tree.label(inner) in ("PLACE", "NATIONALITY")
                tree.link(child, "in" if where else "subj", inner)
    elif tree.lemmas[child].rstrip(".") in _ADDRESSES:
        return
    elif is_name and _is_descriptor(tree, child, noun):
        tree.identify(noun, child)  # "the poet Ann Lee"
    elif _is_named_by(tree, noun, child):
        tree.identify(noun, child)
    elif tree.is_noun(child) or tree.tags[child] == "CD" or child in tree.children:
        tree.link(_described_by(tree, noun, child) if is_name else noun, MODIFIER, child)


def _is_named_by(tree: LinkedTree, noun: int, modifier: int) -> bool:
    """Whether a phrase is like "the Acme chain" or "its Acme unit", which is Acme."""
    lemma, is_owned = tree.lemmas[noun], bool(tree.below(noun, "poss"))
    return (
        (lemma in _NAMED_BODIES or (lemma in _UNITS and is_owned))
        and tree.tags[noun] == "NN"
        and noun not in tree.mention_at
        and tree.label(modifier) in ("ORG", "PERSON", UNTYPED)
        and (is_owned or tree.article(noun) == "the")
        and not tree.below(noun, "appos")
    )


def _is_descriptor(tree: LinkedTree, token: int, name: int) -> bool:
    """Whether a word in front of a name says what it is, as in 'her single "Yes"'."""
    if token in tree.mention_at or token > name:
        return False
    is_adjacent = token + 1 == tree.mention_at[name].first
    return tree.is_noun(token) or (is_adjacent and tree.kind(token) == tree.label(name).lower())


def _described_by(tree: LinkedTree, name: int, modifier: int) -> int:
    """In "Acme chairman Bo Li" Acme belongs to the chairman, wherever it was hung."""
    start = tree.mention_at[name].first
    if modifier < start - 1 and tree.node[start - 1] not in tree.mention_at:
        return start - 1 if _is_descriptor(tree, start - 1, name) else name
    return name
