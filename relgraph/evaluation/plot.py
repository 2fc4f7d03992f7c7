"""Precision against recall, drawn."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from relgraph.errors import RelgraphError
from relgraph.evaluation.counts import Counts
from relgraph.outputs.kinds import PLOT
from relgraph.outputs.writing import check_output, output_file

MARKERS = "osD^v<>"
EQUAL_F1 = (0.2, 0.4, 0.6, 0.8)


def check_image_path(path: Path) -> None:
    """Refuse a path that cannot be drawn to, before the work that fills the plot."""
    if path.suffix.lower() not in PLOT.suffixes:
        raise RelgraphError(f"{path}: a plot's name must end in {', '.join(PLOT.suffixes)}.")
    check_output(path, PLOT)


def plot_curves(curves: Mapping[str, Iterable[Counts]], path: Path) -> None:
    """Draw a line for each name, over faint lines of equal F1."""
    import numpy as np
    from matplotlib.figure import Figure

    check_image_path(path)
    figure = Figure(figsize=(7.5, 5), layout="constrained")
    axes = figure.subplots()
    for f1 in EQUAL_F1:
        recall = np.linspace(f1 / (2 - f1), 1, 100)
        precision = f1 * recall / (2 * recall - f1)
        axes.plot(recall, precision, color="0.88", linewidth=0.8, zorder=0)
        axes.text(0.99, precision[-1] + 0.01, f"F1 {f1}", color="0.55", size=8, ha="right")
    lines = []
    for place, curve in enumerate(curves.values()):
        points = list(dict.fromkeys(each for each in curve if each.right + each.wrong))
        lines += axes.plot(
            [each.recall for each in points],
            [each.precision for each in points],
            marker=MARKERS[place % len(MARKERS)],
            markersize=3 if len(points) > 20 else 6,
        )
    axes.set(xlabel="Recall", ylabel="Precision", xlim=(0, 1.02), ylim=(0, 1.02))
    legend = figure.legend(lines, list(curves), loc="outside right upper", frameon=False)
    for text in legend.get_texts():
        text.set_parse_math(False)  # a relation's name may hold "$"
    with output_file(path, PLOT) as draft:
        figure.savefig(draft, dpi=150, format=path.suffix[1:].lower())
