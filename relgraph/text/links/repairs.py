"""Mend the attachments that the parser most often gets wrong around names."""

from itertools import pairwise

from relgraph.text.english.nouns import noun_classes
from relgraph.text.english.words import OFFICES
from relgraph.text.links.participles import place_participle, restore_verb
from relgraph.text.mentions.mention import UNTYPED, Mention
from relgraph.text.parsing.parse import SUBJECTS, Sentence

_NAMED_KINDS = ("person", "org", "place")
_MIXED_UP = {"PERSON", "ORG", UNTYPED}


def repair(sentence: Sentence, mentions: list[Mention]) -> None:
    """Change the sentence's heads, dependencies and lemmas in place."""
    at = {mention.head: mention for mention in mentions}
    for left, right in pairwise(mentions):
        _restore_list(sentence, left, right)
        _lower_list(sentence, left, right, at)
    for token, dep in enumerate(sentence.deps):
        auxiliary = sentence.heads[token]
        if sentence.deps[auxiliary] in ("aux", "auxpass") and dep in SUBJECTS:
            sentence.attach(token, sentence.heads[auxiliary], dep)
        if dep in ("nmod", "compound") and token not in at:
            _restore_head(sentence, token)
    for mention in mentions:
        if mention.form == "name":
            _join_title(sentence, mention, at)
            _join_kind(sentence, mention, at)
            _lower_description(sentence, mention, at)
            _lift_past_place(sentence, mention, at)
            restore_verb(sentence, mention)
            _restore_object(sentence, mention, at)
        if mention.first and sentence.words[mention.first - 1] == ",":
            _restore_subject(sentence, mention)
            is_loose = sentence.deps[mention.head] in ("npadvmod", "dep")
            if is_loose and mention.form == "name" and sentence.heads[mention.head] in at:
                sentence.deps[mention.head] = "appos"
    for token, dep in enumerate(sentence.deps):
        if dep == "aux" and sentence.words[token] in ("did", "to"):
            verb = sentence.heads[token]
            if sentence.words[verb] == "found" and "auxpass" not in sentence.deps[token:verb]:
                sentence.lemmas[verb] = "found"  # "did not found" is no form of "find"
        if dep == "conj":
            _lower_partner(sentence, token, at)
            _lift_post(sentence, token, at)
        if dep == "appos" and token not in at and sentence.heads[token] in at:
            _lift_parallel(sentence, token)
        if dep in ("acl", "advcl", "conj") and sentence.tags[token][0] == "V":
            place_participle(sentence, token, at)


def _restore_list(sentence: Sentence, left: Mention, right: Mention) -> None:
    """The parser may take "Pike Inc and Vale Group" for one name with a long modifier."""
    heads, deps = sentence.heads, sentence.deps
    is_inside = heads[left.head] in range(right.first, right.end)
    is_inside = is_inside and heads[right.head] not in range(left.first, left.end)
    is_modifier = deps[left.head] in ("nmod", "compound") and is_inside
    are_alike = left.label == right.label or {left.label, right.label} <= _MIXED_UP
    is_listed = sentence.words[left.end : right.first] in (["and"], [",", "and"])
    if is_modifier and is_listed and are_alike and deps[right.head] != "ROOT":
        heads[left.head], deps[left.head] = heads[right.head], deps[right.head]
        heads[right.head], deps[right.head] = left.head, "conj"


def _lower_list(sentence: Sentence, left: Mention, right: Mention, at: dict[int, Mention]) -> None:
    """In "the parent of Acme, Delta and Apex" the names are listed with each other."""
    heads, deps = sentence.heads, sentence.deps
    is_listed = sentence.words[left.end : right.first] in (["and"], [",", "and"], [","])
    head = heads[right.head]
    is_astray = deps[right.head] == "conj" and head not in at and head < left.first
    are_names = left.form == right.form == "name" and "NATIONALITY" not in (left.label, right.label)
    is_predicate = deps[head] in ("attr", "appos") or left.label == right.label
    if is_listed and is_astray and are_names and is_predicate and sentence.tags[head][0] == "N":
        sentence.attach(right.head, left.head, "conj")


def _restore_head(sentence: Sentence, noun: int) -> None:
    """A noun with a phrase of its own modifies nothing: "was Professor of art history"."""
    heads, deps = sentence.heads, sentence.deps
    head = heads[noun]
    if head <= noun + 2 or noun_classes().get(sentence.lemmas[noun]) != "person":
        return
    if deps[head] != "attr" or noun_classes().get(sentence.lemmas[head]) == "person":
        return
    objects = [i for i in range(noun, head) if deps[i] == "pobj"]
    if objects:
        heads[noun], deps[noun] = heads[head], deps[head]
        if "," in sentence.words[objects[-1] : head]:
            sentence.attach(head, objects[-1], "appos")
        else:
            sentence.attach(head, heads[objects[-1]], "pobj")
            sentence.attach(objects[-1], head, "compound")


def _join_title(sentence: Sentence, name: Mention, at: dict[int, Mention]) -> None:
    """In "the son of scholar Bo Li" the scholar is Bo Li, wherever the name was hung."""
    title = name.first - 1
    if (
        title >= 0
        and _is_post(sentence, title, at)
        and name.label == "PERSON"
        and sentence.tags[title] in ("NN", "NNS")
        and sentence.deps[title] not in ("compound", "nmod", "amod")
        and sentence.deps[name.head] not in ("nsubj", "nsubjpass", "poss", "compound", "nmod")
    ):
        sentence.attach(name.head, title, "appos")


def _join_kind(sentence: Sentence, name: Mention, at: dict[int, Mention]) -> None:
    """In "an album by Bo of the group Salt" Salt is the group, wherever the name was hung."""
    heads, has_comma = sentence.heads, sentence.words[name.first - 1] == ","
    noun = name.first - 1 - has_comma
    if noun > 0 and noun not in at and sentence.deps[name.head] in ("appos", "dep", "npadvmod"):
        is_kind = noun_classes().get(sentence.words[noun]) in ("org", "work")
        if has_comma:  # "for a new channel, Vega"
            articles = (sentence.lemmas[i] for i in range(noun) if heads[i] == noun)
            is_kind = is_kind and name.label != "PERSON" and not {"a", "an"}.isdisjoint(articles)
        if is_kind and sentence.deps[noun] in ("pobj", "dobj") and heads[name.head] < noun:
            sentence.attach(name.head, noun, "appos")


def _lower_description(sentence: Sentence, name: Mention, at: dict[int, Mention]) -> None:
    """In "the head of Acme, a bank" it is not the head that is a bank."""
    heads, deps, classes = sentence.heads, sentence.deps, noun_classes()
    if sentence.words[name.end : name.end + 1] not in ([","], [";"]) or name.label == "PLACE":
        return
    is_indefinite = sentence.words[name.end + 1 : name.end + 2] in (["a"], ["an"])
    for noun in range(name.end + 1, min(name.end + 12, len(deps))):
        head = heads[noun]
        if deps[noun] in ("appos", "conj", "npadvmod") and head < name.first and noun not in at:
            is_person = classes.get(sentence.lemmas[head]) == "person" or (
                head in at and at[head].label == "PERSON"
            )
            kind = classes.get(sentence.lemmas[noun])
            is_body = is_person and kind == "org" and deps[name.head] == "pobj"
            is_work = kind == "work" and is_indefinite and deps[noun] == "appos"
            if is_body or (
                is_work and name.label != "PERSON" and classes.get(sentence.lemmas[head]) != "work"
            ):
                sentence.attach(noun, name.head, "appos")
            return


def _lift_past_place(sentence: Sentence, name: Mention, at: dict[int, Mention]) -> None:
    """In "bought Acme in Oslo and Delta in Bonn" Delta is not listed with Oslo."""
    heads, deps = sentence.heads, sentence.deps
    place = at.get(heads[name.head])
    if deps[name.head] == "conj" and name.label == "ORG" and place and place.label == "PLACE":
        preposition = heads[place.head]
        first = at.get(heads[preposition])
        if sentence.words[preposition] == "in" and first and first.label not in ("PERSON", "PLACE"):
            sentence.attach(name.head, first.head, "conj")


def _is_post(sentence: Sentence, token: int, at: dict[int, Mention]) -> bool:
    return token not in at and noun_classes().get(sentence.lemmas[token]) == "person"


def _lift_post(sentence: Sentence, token: int, at: dict[int, Mention]) -> None:
    """Keep posts listed with posts: "head of Acme and founder of Vale", "chair and CEO Bo Li"."""
    heads, deps = sentence.heads, sentence.deps
    head = heads[token]
    if token in at:
        title = at[token].first - 1
        is_titled = at[token].label == "PERSON" and _is_post(sentence, title, at)
        is_pair = (
            title == head + 2 and _is_post(sentence, head, at) and sentence.tags[head] != "NNS"
        )
        if is_titled and is_pair and sentence.lemmas[title] in OFFICES:
            sentence.attach(title, head, "conj")
            deps[token] = "appos"
    elif _is_post(sentence, token, at) and sentence.words[token - 1] in ("and", ","):
        holder = heads[heads[head]]
        is_body = head in at and at[head].label == "ORG" and deps[head] == "pobj"
        if is_body and _is_post(sentence, holder, at):
            sentence.attach(token, holder, "conj")
        if sentence.words[token + 1 : token + 2] == ["of"] and heads[token + 1] in at:
            sentence.attach(token + 1, token, "prep")


def _lift_parallel(sentence: Sentence, noun: int) -> None:
    """In "took a degree from Yale, a diploma from Brown" it is not Yale that is a diploma."""
    heads, deps, tokens = sentence.heads, sentence.deps, sentence.words
    preposition = heads[heads[noun]]
    if tokens[preposition] != "from" or noun_classes().get(sentence.lemmas[noun]) in _NAMED_KINDS:
        return
    if any(heads[i] == noun and tokens[i] == "from" for i in range(noun, len(tokens))):
        above = heads[preposition]
        objects = (i for i in range(preposition) if heads[i] == above and deps[i] == "dobj")
        first = next(objects, above)
        if sentence.tags[first][0] == "N":
            sentence.attach(noun, first, "conj")


def _restore_subject(sentence: Sentence, mention: Mention) -> None:
    """In "After leaving Bonn, Ann Lee taught" the parser may take Ann Lee as listed with Bonn."""
    heads, deps = sentence.heads, sentence.deps
    if deps[mention.head] in ("conj", "appos") and mention.end < len(deps):
        verb = (
            heads[mention.end] if deps[mention.end] in ("aux", "auxpass", "advmod") else mention.end
        )
        below = {deps[token] for token, head in enumerate(heads) if head == verb}
        if deps[verb] == "ROOT" and verb >= mention.end and not below & {"nsubj", "nsubjpass"}:
            heads[mention.head] = verb
            deps[mention.head] = "nsubjpass" if "auxpass" in below else "nsubj"


def _restore_object(sentence: Sentence, name: Mention, at: dict[int, Mention]) -> None:
    """In "bought Rising Tide Films" the parser sees a clause about something rising."""
    heads, deps, verb = sentence.heads, sentence.deps, name.first - 1
    is_clause = deps[name.head] in ("xcomp", "ccomp", "advcl") and heads[name.head] == verb
    if is_clause and sentence.tags[verb][0] == "V" and sentence.lemmas[verb] != "be":
        deps[name.head] = "dobj"
        for token in range(name.end, len(heads)):
            if name.first <= heads[token] < name.end and deps[token] == "dobj":
                deps[token] = "conj" if token in at else "appos"


def _lower_partner(sentence: Sentence, token: int, at: dict[int, Mention]) -> None:
    """In "is the son of Bo and his wife Ann", Ann is listed with Bo and not with the son."""
    heads, deps = sentence.heads, sentence.deps
    noun = heads[token]
    if not _is_post(sentence, noun, at):
        return
    people = [head for head, mention in at.items() if mention.label == "PERSON"]
    is_named = any(
        head == token or (heads[head] == token and deps[head] == "appos") for head in people
    )
    objects = [head for head in people if deps[head] == "pobj" and heads[heads[head]] == noun]
    if is_named and objects and objects[-1] < token and deps[noun] in ("attr", "appos", "pobj"):
        heads[token] = objects[-1]
