"""Put a case into words for the teacher: a passage, and a claim that it may entail."""

import re
from collections.abc import Collection
from typing import NamedTuple

from relgraph.learning.cases import Case, CaseOption
from relgraph.learning.role_nouns import role_noun, type_noun
from relgraph.records import Relation, Span
from relgraph.rules.optional_roles import introduction, joins_the_roles
from relgraph.rules.typed import fill, stand_in, stand_ins
from relgraph.text.english.words import PRONOUNS
from relgraph.text.parsing import newswire

_ASIDES = re.compile(r" ?\([^()]*\)|\[[^][]*\]|" + newswire.MARKS)
_EITHER = re.compile(r"\b((?:an? |the )(?=\w+ or (?:an?|the) )\w+|\w+) or ((?:an? |the )?\w+)")
_NOUNS = {"PERSON": "person", "ORG": "organization", "PLACE": "place"}
_QUESTION_WORDS = {"PERSON": "who", "ORG": "what organization", "MONEY": "how much"}
_ANYTHING = {"TITLE": "an official", "MONEY": "money", "PERSON": "someone"}


class Passage(NamedTuple):
    text: str
    names: dict[str, str]  # what it calls the filler of each role


def with_only(says: str, relation: Relation, optional: Collection[str] = ()) -> str:
    """Return a sentence of `says` that has just some of the optional roles.

    >>> sale = Relation("sale", {"a": "ORG", "b": "ORG"}, optional={"sum": "MONEY", "day": "DATE"})
    >>> with_only("{a} bought {b} for {sum}", sale, ["day"])
    '{a} bought {b} in {day}'
    """
    for role, kind in relation.optional.items():
        found = introduction(says, role)
        if found and role not in optional:
            says = says.replace(found[0], "" if found[1] else _ANYTHING.get(kind, "something"))
        elif role in optional and not found:
            link = "in" if kind in ("DATE", "PLACE") else f", and the {role.replace('_', ' ')} is"
            says = f"{says.rstrip('.')} {link} {{{role}}}".replace(" ,", ",")
    return " ".join(says.split())


def wordings(relation: Relation) -> list[str]:
    """Return the sentences of `says`, with two for one that has "or". The model fails at those.

    >>> wordings(Relation("by", {}, ("{a} is a song or an album by {b}",)))
    ['{a} is a song by {b}', '{a} is an album by {b}']
    """
    halves = (_EITHER.sub(half, says, 1) for says in relation.says for half in (r"\1", r"\2"))
    return list(dict.fromkeys(halves))


def timeless(says: str) -> str:
    """To the model, "was married" does not entail "is married". To relgraph it does."""
    return says.replace(" is ", " is or was ", 1)


def as_sentence(text: str) -> str:
    text = re.sub(r"<(\w+)>", lambda kind: stand_in(kind[1], -1), text).rstrip(".")
    return f"{text[0].upper()}{text[1:]}."


def claim(says: str, relation: Relation, case: Case, passage: Passage) -> str:
    """The relation's sentence about a case, which also says what each doubtful filler is.

    Told that Kuwait is a film, the model sees that a sheikh did not act in it.
    """
    names = dict(passage.names)
    says = with_only(says, relation, names)
    for (role, role_type), mistyped in zip(relation.roles.items(), case.mistyped, strict=True):
        kind = _NOUNS.get(role_type, "") if mistyped else role_noun(relation, role)
        kind = type_noun(relation, role) if role_type in relation.types else kind
        is_said = (
            rf"(?i)\b(?:the|an?) (?:\w+ ){{0,2}}\{{{role}\}}|\{{{role}\}} (?:is|was|is or was) an? "
        )
        if (
            kind
            and (mistyped or not re.search(is_said, says))
            and "the" not in names[role].lower().split()[:1]
        ):
            names[role] = f"the {kind} {names[role]}"
    return as_sentence(fill(says, names))


def question_for(says: str, relation: Relation, names: dict[str, str], role: str) -> str:
    kind = relation.roles[role]
    noun = role_noun(relation, role) if kind == "ANY" else type_noun(relation, role)
    word = _QUESTION_WORDS.get(kind, f"what {noun}".strip())
    return as_sentence(fill(with_only(says, relation, names), names | {role: word}))[:-1] + "?"


def _plain(text: str) -> str:
    """Text without its asides, which cost time and say nothing of the arguments."""
    return re.sub(r"\s+", " ", _ASIDES.sub("", text))


def passage_of(
    relation: Relation,
    case: Case,
    margins: tuple[int, int],
    option: CaseOption | None = None,
) -> Passage:
    """The part of a sentence around its arguments, with names for pronouns."""
    text, unnamed = case.source.sentence, stand_ins(relation)
    arguments = list(zip(case.spans, case.names, case.owners, relation.roles, strict=False))
    further: dict[str, tuple[Span, str | None]] = {
        role: (span, None)
        for role, span in zip(relation.optional, case.spans[len(arguments) :], strict=True)
        if span[1] and joins_the_roles(relation, role)
    }
    further |= {option.role: (option.span, option.name)} if option else {}
    arguments += [(span, name, False, role) for role, (span, name) in further.items()]
    arguments.sort(key=lambda argument: argument[0])
    names = {}
    pieces = [" ".join(_plain(text[: arguments[0][0][0]]).split(" ")[-margins[0] - 1 :])]
    for index, ((start, end), name, owns, role) in enumerate(arguments):
        shown = " ".join(text[start:end].split())
        lower = shown.lower()
        if (lower in PRONOUNS and shown != "US") or (
            lower[:4] in ("the ", "this") and name != shown
        ):
            names[role] = name or unnamed[role]
            # "The song" says what the name is, which a role of any type needs.
            is_telling = relation.all_roles[role] == "ANY" and lower not in PRONOUNS
            pieces.append(f"{shown} " * is_telling + names[role] + "'s" * owns)
        else:
            names[role] = shown
            pieces.append(shown)
        if index + 1 < len(arguments):
            pieces.append(_plain(text[end : arguments[index + 1][0][0]]))
        else:
            pieces.append(" ".join(_plain(text[end:]).split(" ")[: margins[1] + 1]))
    return Passage(" ".join("".join(pieces).split()), names)
