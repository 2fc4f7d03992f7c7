"""Link what stands in a parenthesis."""

from relgraph.text.english.lists import word_list
from relgraph.text.links.linked_tree import LinkedTree
from relgraph.text.mentions.mention import Mention
from relgraph.text.parsing.parse import ASIDE

_DASHES = word_list("links.dashes")


def link_aside(tree: LinkedTree, root: int, mentions: list[Mention]) -> None:
    """Link a parenthesis to the word before it: "(1900-1950)", "(born in Oslo)", "(ABC)"."""
    host = tree.heads[root]
    if tree.is_noun(root) and root not in tree.mention_at:
        tree.identify(host, root)
    elif not tree.is_verb(root):
        tree.link(host, ASIDE, root)
    opening = max((i for i in range(root) if tree.words[i] == "("), default=root)
    closing = next((i for i in range(root, len(tree.words)) if tree.words[i] == ")"), root)
    inside = [m for m in mentions if opening < m.first < closing]
    dates = [m for m in inside if m.label == "DATE"]
    dash = None
    if len(dates) == 2:
        between = range(dates[0].end, dates[1].first)
        dash = next((i for i in reversed(between) if tree.words[i] in _DASHES), None)
    verb = None
    by_start = {mention.first: mention for mention in inside}
    for token in range(opening + 1, closing):
        if tree.is_verb(token) and tree.tags[token] != "VBG":
            verb = token
        mention = by_start.get(token)
        if mention is None or mention.label not in ("DATE", "PLACE"):
            continue
        if verb is not None:  # fragments parse badly, but their order is plain
            tree.link(verb, "obj" if tree.tags[verb] != "VBD" else "subj", host)
            _detach(tree, mention.head, opening, closing)
            tree.links[verb, "in", mention.head] = None
        elif dash is not None:
            _detach(tree, mention.head, opening, closing)
            tree.links[host, "start" if token < dash else "end", mention.head] = None


def _detach(tree: LinkedTree, token: int, opening: int, closing: int) -> None:
    for link in list(tree.links):
        if link[2] == token and (link[1] == ASIDE or opening < link[0] < closing):
            del tree.links[link]
