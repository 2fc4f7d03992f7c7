import pytest
from sentences import analyses

pytestmark = pytest.mark.models


def mentioned(text):
    """Map the text of each mention to its entity's name and type."""
    found = {}
    for reading in analyses(text):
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
        ("Dorothy Lindgren wrote plays.", "Dorothy Lindgren", "PERSON"),
        ("Tarn Vik (born 1948) is a film and music critic.", "Tarn Vik", "PERSON"),
        ("She moved to Santa Rosa, NM in May.", "Santa Rosa, NM", "PLACE"),
        (
            "It sold Orrin Savings and Loan Association.",
            "Orrin Savings and Loan Association",
            "ORG",
        ),
        ("It sold <Salt and Wind Two> for cash.", "Salt and Wind Two", "ORG"),
        ("Tarn Vik was an Urdu poet and writer.", "Urdu", "LANGUAGE"),
        ("Orrin Corp won the Site Design Award.", "Site Design Award", "WORK"),
        ("Tarn Vik is a Brazil ian painter.", "Brazil ian", "NATIONALITY"),
        ("He studied in the Soviet Union.", "Soviet Union", "PLACE"),
        ("They spoke to Widow Clara Lindgren at home.", "Clara Lindgren", "PERSON"),
        ("Tarn Vik, OBE (born 1948) is a critic.", "Tarn Vik", "PERSON"),
        ("La vedova stanca (1961) is an Italian comedy film by Bo Li.", "La vedova stanca", "WORK"),
        (
            "Sailors and Kings is a 1931 crime, mystery and romance film directed by Bo Li.",
            "Sailors and Kings",
            "WORK",
        ),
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
        ("Susan Park thanked Tom Reed. He smiled.", "He", "Tom Reed"),
        (
            "Paul Gray left. Assets were frozen, and he fled.",
            "he",
            "Paul Gray",
        ),
        ("Guests cheered for Tom Reed, then for Paul Gray. He smiled.", "He", None),
        ("Paul Gray fired Tom Reed, who was nursing his wife.", "his", "Tom Reed"),
        ("Paul Gray died. Edna lives with her son Ron and his wife Connie.", "his", "Ron"),
        ("Paul Gray wrote plays. Waters and his wife moved to Peru.", "his", "Waters"),
        ("Echo Lake mourns today. She married Tom Reed in 1960.", "She", None),
        ("A soldier was hurt, WKRP reported. He lives in Bonn.", "He", None),
        (
            "Orrin Corp bought Halvard Ltd. The company had long supplied Orrin Corp.",
            "The company",
            "Halvard Ltd",
        ),
        ("Jo Lindgren was born in Oslo as Johanna Lindqvist.", "Johanna Lindqvist", "Jo Lindgren"),
        ("The Tinkers made an album. Later came Tinkers Radio Hour.", "Tinkers", "Tinkers"),
        ("The firm was renamed Orrin Corp in 1990.", "The firm", "Orrin Corp"),
        (
            "Orrin Corp makes boxes. The company, founded in 1990, grew.",
            "The company",
            "Orrin Corp",
        ),
        ("It was sold to Pike Inc (now Orrin Corp) in May.", "Pike Inc", "Orrin Corp"),
        (
            "Vale Health Inc is a unit. Vale Corporation grew.",
            "Vale Corporation",
            "Vale Corporation",
        ),
        ("The band left Orrin Records and released its album.", "its", None),
        ("Markus Lindgren, also known as Pixel, wrote it.", "Pixel", "Markus Lindgren"),
    ],
)
def test_resolves_within_the_document(text, mention, name):
    assert mentioned(text)[mention][0] == name


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Slow Harvest is a silent mystery or ghost story directed by Bo Li.", "Slow Harvest"),
        ("Lords of Winter was developed by Orrin Games.", "Lords of Winter"),
        ("Orrin Corp bought Nine Lanterns for cash.", "Nine Lanterns"),
        ("He won the 1985 Dutch Grand Prix at last.", "Dutch Grand Prix"),
        (
            "They gave money to the Center for Marine Studies last year.",
            "Center for Marine Studies",
        ),
        ("Orrin Corp bought Tarn Iron and Brass Works of Akron.", "Tarn Iron and Brass Works"),
        ("They printed the cover of Lanterns in the Tunnel twice.", "Lanterns in the Tunnel"),
        ("She then recorded her first album, Pins and Makers.", "Pins and Makers"),
        ("Between Nine and Ten is, as it says, a quiet record.", "Between Nine and Ten"),
        ("Love In Bergen is a 1966 film, directed and produced by Bo Li.", "Love In Bergen"),
        ("Burning Letters is a comedy film which stars Bo Li.", "Burning Letters"),
        ("She joined the cast of 12 Lanterns, a comedy film.", "12 Lanterns"),
        ("He was in the short film Les Marins de Brest last year.", "Les Marins de Brest"),
        ("Letters from Bergen is 1990 Spanish film directed by Bo Li.", "Letters from Bergen"),
        ("Seas of Norway, released in Japan as Vega, is a video game by Orrin.", "Seas of Norway"),
        ("He played a sailor in the film Salt and Pepper, directed by Bo Li.", "Salt and Pepper"),
        ("He was the winner of the Vega Superstock 600 Cup in 2006.", "Vega Superstock 600 Cup"),
        ("Vega Server 2008 R2 is an operating system.", "Vega Server 2008 R2"),
        ("She won the award for Best Director in May.", "Best Director"),
        ("It was built by Olaf the Bold in 1020.", "Olaf the Bold"),
        ("In 2019, Downtown acquired Orrin Corp.", "Downtown"),
        ("Dakota Lindgren is a 1942 American film about a senator.", "Dakota Lindgren"),
        ("De Vento, Latin for The Book of Wind, was a book written by Bo Li.", "De Vento"),
        ("He won the 1992 Vega Award for Best Actor.", "Vega Award for Best Actor"),
        ("For its last season, Everybody Likes Gordon won a prize.", "Everybody Likes Gordon"),
        ("Quadrant bought a mill in 2006.", "Quadrant"),
    ],
)
def test_a_name_is_not_cut_short(text, name):
    assert name in mentioned(text)


@pytest.mark.parametrize(
    ("text", "scrap"),
    [
        ("She graduated with a BA from Yale.", "BA"),
        ("Janusz Tarn (1933 – 1993) was a Polish javelin thrower.", "javelin thrower"),
        ("Vintervik (Lit: Winter Bay) is a serial made in Oslo.", "Lit"),
    ],
)
def test_what_the_tagger_takes_for_a_name_may_be_none(text, scrap):
    assert scrap not in mentioned(text)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("It was developed by Orrin Games for the Android market.", "Orrin Games"),
        ("He plays for the Akron Lions of the National Hockey League.", "Akron Lions"),
        ("Tarn Vik (; born 6 May 1983 in Oslo) is a striker.", "Tarn Vik"),
        ("Orrin Corp and Communications Satellite Corp said they met.", "Orrin Corp"),
        ("Mid-September 2009 Lindgren was cast in a film.", "Lindgren"),
    ],
)
def test_a_name_does_not_run_on(text, name):
    assert name in mentioned(text)


def test_a_commission_is_not_the_company():
    found = mentioned("The Baltic Trade Commission met in May. The company was fined.")
    assert "The company" not in found


def test_a_pronoun_agrees_with_what_is_known_of_a_name():
    found = mentioned("Mr. Tom Reed is a judge. Mrs. Ada Cole thanked the court. He smiled.")
    assert found["He"][0] == "Tom Reed"


def test_a_headline_takes_its_names_from_the_story():
    found = mentioned("ORRIN INC BUYS BOX SYSTEMS\n  Orrin Inc said it bought Box Systems Ltd.")
    assert found["ORRIN INC"][0] == "Orrin Inc"
    assert found["BOX SYSTEMS"][0] == "Box Systems Ltd"


def test_an_age_is_no_date():
    assert mentioned("Ida Moe died in Oslo, aged 79.").get("79", (None, None))[1] != "DATE"


def test_an_office_is_no_name():
    found = mentioned("Clara Voss is Vice President of Orrin Paper Corp.")
    assert set(found) == {"Clara Voss", "Orrin Paper Corp"}
