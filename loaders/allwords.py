"""All-words disambiguation tasks, in the XML of Raganato et al. 2017."""

from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from relgraph.errors import InputError
from relgraph.loaders.textfile import read_xml
from relgraph.records import Word

_PARTS_OF_SPEECH = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


class TaskToken(NamedTuple):
    word: Word  # its part of speech is "" for a function word
    text: str
    instance: str | None  # the id of a token that is to be disambiguated


Text = list[list[TaskToken]]  # sentences


def read_all_words(path: Path) -> list[Text]:
    texts = [
        [[_token(path, element) for element in sentence] for sentence in text.iter("sentence")]
        for text in read_xml(path).iter("text")
    ]
    if not any(token.instance for text in texts for sentence in text for token in sentence):
        raise InputError(
            path, None, "no word to disambiguate: expected <text>, <sentence> and <instance> tags"
        )
    return texts


def _token(path: Path, element: Element) -> TaskToken:
    form = "_".join(element.get("lemma", "").lower().split())
    pos = _PARTS_OF_SPEECH.get(element.get("pos", "").strip().upper(), "")
    text = (element.text or form).strip()
    if element.tag != "instance":
        return TaskToken((form, pos), text, None)
    instance = element.get("id", "").strip()
    if not (instance and form and element.get("pos")):
        name = instance or text
        raise InputError(path, None, f"the instance {name!r} needs an id, a lemma and a pos")
    return TaskToken((form, pos), text, instance)
