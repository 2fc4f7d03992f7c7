"""Show which words of a sentence fill which role."""

from relgraph.records import Example


def marked(example: Example) -> str:
    """Return the sentence on one line, as in "[person: She] wed [spouse: Pierre Curie]."."""
    text = example.sentence
    marks = [
        mark
        for role, (start, end) in example.spans.items()
        if 0 <= start < end <= len(text)
        for mark in ((start, 1, f"[{role}: "), (end, 0, "]"))
    ]
    for position, _, mark in sorted(marks, reverse=True):
        text = text[:position] + mark + text[position:]
    return " ".join(text.split())
