"""A damaged library gets one line and a remedy that works."""

import pytest
from projects import plain_edges

import relgraph
from relgraph.errors import DamagedLibrary


@pytest.mark.parametrize(
    "damage",
    [
        *(
            f"UPDATE records SET value = substr(value, 2) WHERE kind = '{kind}'"
            for kind in ("corpus", "relation", "verdicts", "learning", "learned", "extraction")
        ),
        "UPDATE records SET value = replace(value, 'true', 'null') WHERE kind = 'verdicts'",
        "UPDATE records SET value = x'ff00' WHERE kind = 'settings'",
        "UPDATE facts SET fact = '{}' WHERE document = 'a1'",
        "UPDATE examples SET example = '[1]'",
        "UPDATE parses SET parse = substr(parse, 9) WHERE document = 'a1'",
    ],
)
def test_repair_and_a_run_give_back_the_same_facts(finished, damage):
    def work():
        relgraph.run(finished, ["a.jsonl", "b.jsonl"], "relations.toml", teacher="none")
        relgraph.review_queue(finished)
        facts = list(relgraph.read_facts(finished))
        relgraph.extract(finished, threshold=0.1)
        relgraph.extract(finished)
        return facts, plain_edges(finished.graph), relgraph.judged_rules(finished)

    relgraph.add_rule(finished, "{person} jumped the broom with {spouse}")
    before = work()
    assert not relgraph.repair(finished)
    finished.library.sql.execute(damage)
    with pytest.raises(DamagedLibrary, match="relgraph db repair"):
        work()
    assert relgraph.repair(finished)
    assert work() == before
