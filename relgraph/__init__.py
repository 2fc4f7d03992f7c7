"""Turn text into a Neo4j knowledge graph with rules that a person can read.

Each name is imported on first use, so that `import relgraph` costs nothing.
"""

from importlib import import_module
from typing import Any

_MODULES = {
    "analyst.asking": ["run_cypher"],
    "analyst.browsing": ["browse"],
    "analyst.catalogue": ["analyst_queries"],
    "analyst.report": ["write_report"],
    "errors": ["InputError", "RelgraphError"],
    "progress": ["Progress"],
    "records": ["Document", "Fact", "Verdict"],
    "web.app": ["serve"],
    "workspace": ["Workspace"],
    "evaluation.workspace": [
        "compare_methods",
        "evaluate_facts",
        "evaluate_graph",
        "evaluate_rules",
    ],
    "outputs.facts": ["write_facts"],
    "api.assign": ["assign"],
    "api.backups": ["backup", "restore"],
    "api.corpus": ["forget", "load_corpus"],
    "api.discover": ["discover"],
    "api.explain": ["explain"],
    "api.duplicates": ["judge_duplicates", "likely_duplicates"],
    "api.export": ["export_facts", "export_graph", "export_rules", "export_texts", "read_facts"],
    "api.fact_review": [
        "correct_fact",
        "fact_queue",
        "judge_facts",
        "undo_verdict",
        "withdraw_fact_verdict",
    ],
    "api.frames": ["to_dataframe"],
    "api.live": ["LiveRules"],
    "api.lookup": ["find_entities", "get_entity", "get_fact", "list_facts", "read_passage"],
    "api.loading": [
        "load_aliases",
        "load_entities",
        "load_glosses",
        "load_labels",
        "load_lexicon",
        "load_rules",
        "load_seeds",
        "load_wordnet",
    ],
    "api.pairs": ["judge_pairs", "train_engine"],
    "api.relations": ["forget_relation", "load_relations"],
    "api.repair": ["repair"],
    "api.review": [
        "add_rule",
        "apply_verdicts",
        "judge",
        "judged_rules",
        "load_verdicts",
        "review_queue",
        "withdraw_verdict",
        "write_review_sheet",
    ],
    "api.run": ["demo", "run"],
    "api.wsd": ["disambiguate_file"],
    "api.standalone": ["extract_files"],
    "api.steps": [
        "active_rules",
        "choose",
        "entail",
        "extract",
        "induce",
        "load_entailments",
        "select",
        "subgraph",
    ],
    "api.status": ["status"],
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names}

__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'relgraph' has no attribute {name!r}")
    return getattr(import_module(f"relgraph.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return list(__all__)
