"""How well what a sentence mentions suits the type of a role."""

from enum import IntEnum

from relgraph.records import THING, alternatives
from relgraph.text.coreference.names import Referent
from relgraph.text.english.gazetteer import gazetteer
from relgraph.text.mentions.mention import TYPE_OF_LABEL, UNTYPED, VALUE_LABELS

_BEYOND_DOUBT = 3.2  # votes for a type
_LIKELY = -1.0  # log-odds, from which a phrase counts as one of a learned type


class Fit(IntEnum):
    NONE = 0
    DOUBTFUL = 1  # it may have been mistyped
    SUITED = 2


def fit(entity: Referent, role_type: str) -> Fit:
    if "|" in role_type:
        return fit(entity, best_type(entity, role_type))
    label = entity.label
    if label == TYPE_OF_LABEL.get(role_type, role_type):
        return Fit.SUITED
    if role_type in entity.types:
        return Fit.SUITED if entity.types[role_type] >= _LIKELY else Fit.DOUBTFUL
    if label in VALUE_LABELS or TYPE_OF_LABEL.get(role_type, role_type) in VALUE_LABELS:
        return Fit.NONE
    if label == THING or (role_type == THING and not entity.name):
        return Fit.NONE
    if role_type in ("ANY", THING):
        return Fit.NONE if label in ("NATIONALITY", "LANGUAGE") else Fit.SUITED
    return Fit.DOUBTFUL if _may_be_mistyped(entity, role_type) else Fit.NONE


def best_type(entity: Referent, role_type: str) -> str:
    """Return the one of a role's types that an entity suits best."""
    if "|" not in role_type:
        return role_type
    return max(alternatives(role_type), key=lambda t: (fit(entity, t), entity.types.get(t, 0.0)))


def _may_be_mistyped(entity: Referent, role_type: str) -> bool:
    label = entity.label
    if role_type == "NATIONALITY":
        return label in ("PLACE", "LANGUAGE")
    if entity.name is None:
        return label == UNTYPED and (role_type != "PERSON" or entity.pronoun == "they")
    if role_type == "ORG":  # companies are named after anything
        return entity.pronoun not in ("he", "she") and entity.votes.get(label, 0) < _BEYOND_DOUBT
    if role_type == "PERSON" and len(entity.key) > 2 and gazetteer().is_ordinary(entity.key[-1]):
        return False
    if role_type == "PERSON" and (entity.is_acronym or entity.is_ordinary):
        return False
    return label not in ("NATIONALITY", "LANGUAGE") and not entity.is_sure
