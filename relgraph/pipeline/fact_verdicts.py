"""Users' verdicts on facts. The library owns them, and the graph shows them.

A user may also set one in Cypher. The next command that writes or exports takes it in.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from relgraph.loaders.verdicts import verdict_meaning
from relgraph.pipeline.corpus_facts import CorpusFacts
from relgraph.records import Alias, Fact
from relgraph.store.graph.fact_verdicts import Judgeable, Standing, read_changed, write_standings
from relgraph.store.library import documents, fact_verdicts, facts
from relgraph.store.library.database import Library
from relgraph.store.library.fact_verdicts import FactVerdict
from relgraph.store.library.inputs import REVIEW
from relgraph.workspace import Workspace

KEPT_STATEMENTS = 20  # of a fact that is stated very often


def statements_of(library: Library, node: Judgeable) -> list[Fact]:
    """Return the statements behind a node of the graph, as corrections have left them."""
    places = {
        (document, frozenset(starts)) for document, starts in sorted(node.places)[:KEPT_STATEMENTS]
    }
    verdicts = filter(None, (fact_verdicts.find_verdict(library, key) for key in node.keys))
    judged = [(fact, bool(each.corrects)) for each in verdicts for fact in each.statements]
    stated = (
        fact for id in sorted({id for id, _ in places}) for fact in facts.facts_of(library, id)
    )
    ordered = [
        *(fact for fact, is_correction in judged if not is_correction),
        *stated,
        *(fact for fact, is_correction in judged if is_correction),
    ]
    latest = {_place(fact): fact for fact in ordered if fact.relation == node.relation}
    return [fact for place, fact in latest.items() if place in places]


def _place(fact: Fact) -> tuple[str, frozenset[int]]:
    return fact.document, frozenset(each.start for each in fact.args.values())


def keep_verdict(
    library: Library, accept: bool, statements: Iterable[Fact], corrects: Iterable[Fact] = ()
) -> str:
    statements = tuple(statements)
    stamps = {f.document: documents.text_stamp(library, f.document) or "" for f in statements}
    return fact_verdicts.add_verdict(
        library, FactVerdict(accept, statements, tuple(corrects), stamps)
    )


def cypher_changes(workspace: Workspace) -> list[Judgeable]:
    """A `verdict` that means neither accept nor reject is the user's own note."""
    changed = read_changed(workspace.graph)
    return [
        each for each in changed if each.given is None or verdict_meaning(each.given) is not None
    ]


def take_cypher_verdicts(workspace: Workspace) -> None:
    """Call it before the stored facts change. The graph is then out of date."""
    library, standings = workspace.library, {}
    with library.transaction():
        for node in cypher_changes(workspace):
            if node.given is None:
                for key in node.keys:
                    fact_verdicts.drop_verdict(library, key)
                standings[node.id] = Standing(None, [])
            elif statements := statements_of(library, node):
                key = keep_verdict(library, accept := bool(verdict_meaning(node.given)), statements)
                standings[node.id] = Standing("accept" if accept else "reject", [*node.keys, key])
    write_standings(workspace.own_graph, standings, facts.extraction(library).relations)


def checked_facts(library: Library) -> list[Fact]:
    """Return the judged statements whose texts are as they were, each with its latest verdict."""
    latest = {}
    for verdict in fact_verdicts.all_verdicts(library).values():
        given = [(fact, False) for fact in verdict.corrects]
        given += [(fact, verdict.accept) for fact in verdict.statements]
        for fact, accept in given:
            if fact_verdicts.is_current(library, verdict, fact):
                spans = tuple((each.start, each.end) for each in fact.args.values())[:2]
                checked = replace(fact, verdict="accept" if accept else "reject")
                latest[fact.document, fact.relation, spans] = checked
    return [latest[key] for key in sorted(latest)]


def forget_statements(library: Library, document_ids: Collection[str]) -> None:
    """Call it before documents go. A verdict passes to the fact's statements in other documents."""
    if joined := library.get("aliases", REVIEW, list[Alias]):
        library.put("aliases", REVIEW, [a for a in joined if a.document not in document_ids])
    verdicts = fact_verdicts.all_verdicts(library)

    def staying(stated: Iterable[Fact]) -> tuple[Fact, ...]:
        return tuple(fact for fact in stated if fact.document not in document_ids)

    hit = [k for k, v in verdicts.items() if not set(v.stamps).isdisjoint(document_ids)]
    if not hit:
        return
    others = _statements_by_key(library, document_ids, {key: verdicts[key] for key in hit})
    for key in hit:
        old = verdicts[key]
        statements, corrects = staying(old.statements), staying(old.corrects)
        accept = old.accept
        if not statements and not corrects and key in others:
            accept, statements = others[key][0], tuple(others[key][1][:KEPT_STATEMENTS])
        stamps = {
            f.document: old.stamps.get(f.document)
            or documents.text_stamp(library, f.document)
            or ""
            for f in (*statements, *corrects)
        }
        verdicts[key] = FactVerdict(accept, statements, corrects, stamps)
    fact_verdicts.replace_verdicts(library, {k: v for k, v in verdicts.items() if v.stamps})


def _statements_by_key(
    library: Library, leaving: Collection[str], verdicts: Mapping[str, FactVerdict]
) -> dict[str, tuple[bool, list[Fact]]]:
    """For some verdicts, other statements of a fact on which each is the latest."""
    stated = CorpusFacts(library)
    found: dict[str, tuple[bool, list[Fact]]] = {}
    for fact in stated.beside(f for v in verdicts.values() for f in (*v.statements, *v.corrects)):
        standing = fact.document not in leaving and stated.standings.get(stated.id_of(fact) or "")
        if standing and standing.keys[-1] in verdicts:
            accept = standing.verdict == "accept"
            first, its = found.setdefault(standing.keys[-1], (accept, list[Fact]()))
            its += [fact] * (first == accept)
    return found
