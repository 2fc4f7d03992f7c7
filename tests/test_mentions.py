import pytest
from reading import readings


def mentioned(text):
    """Map the text of each mention to its entity's name and type."""
    found = {}
    for reading in readings(text):
        for mention, entity in reading.entities.items():
            name = entity.name and text[slice(*entity.name)]
            found[text[slice(*mention.span(reading.sentence))]] = name, entity.label
    return found


@pytest.mark.parametrize(
    ("text", "mention", "label"),
    [
        ("She joined Quillon Systems, Inc. last spring.", "Quillon Systems, Inc.", "ORG"),
        ("He taught at the University of Tromsø.", "University of Tromsø", "ORG"),
        ("The firm is based in Akron, Ohio.", "Akron, Ohio", "PLACE"),
        ("Ida Moe (4 May 1901–2 June 1980) was a poet.", "2 June 1980", "DATE"),
        ("Ida Moe (1901-1980) was a poet.", "1901", "DATE"),
        ("Vellimala is a village in Kerala.", "Vellimala", "PLACE"),
        ("Brannock is a software company in Ohio.", "Brannock", "ORG"),
        ('Robert "Bobby" Lindgren won the race.', 'Robert "Bobby" Lindgren', "PERSON"),
        ("They toured with her album Salt in the Wind.", "Salt in the Wind", "WORK"),
    ],
)
def test_finds_and_types_names(text, mention, label):
    assert mentioned(text)[mention][1] == label


@pytest.mark.parametrize(
    ("text", "mention", "name"),
    [
        ("Clara Voss is a chemist. Voss lives in Bonn.", "Voss", "Clara Voss"),
        ("Clara Voss is a chemist. She lives in Bonn.", "She", "Clara Voss"),
        ("After she left Bonn, Clara Voss taught in Ulm.", "she", "Clara Voss"),
        ("Clara Voss is an author of novels who lives in Bonn.", "who", "Clara Voss"),
        ("Orrin Paper Corp makes boxes. Orrin grew fast.", "Orrin", "Orrin Paper Corp"),
        ("Orrin Paper Corp makes boxes. The company grew fast.", "The company", "Orrin Paper Corp"),
        ("Orrin Paper Corp said it grew fast.", "it", "Orrin Paper Corp"),
        ("The Baltic Trade Council (BTC) met. BTC voted.", "BTC", "Baltic Trade Council"),
        ("Carl Webb invited Tom Reed, a judge, and his wife.", "his", "Tom Reed"),
        ("He lives in Bonn.", "He", None),
        ("Voss is the son of Martin Voss.", "Voss", "Voss"),
        ("Clara Voss met him in Bonn.", "him", None),
        ("Texas Instruments is large. She moved to Texas.", "Texas", "Texas"),
    ],
)
def test_resolves_within_the_document(text, mention, name):
    assert mentioned(text)[mention][0] == name


def test_a_pronoun_agrees_with_what_is_known_of_a_name():
    found = mentioned("Mr. Tom Reed is a judge. Mrs. Ada Cole thanked the court. He smiled.")
    assert found["He"][0] == "Tom Reed"


def test_an_office_is_no_name():
    found = mentioned("Clara Voss is Vice President of Orrin Paper Corp.")
    assert set(found) == {"Clara Voss", "Orrin Paper Corp"}
