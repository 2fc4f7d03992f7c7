"""Lay out a small acyclic graph of labelled boxes, as a tree that grows from left to right."""

import textwrap
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from rich.cells import cell_len

# In pixels, for the report's monospaced 12px text.
CHARACTER_WIDTH = 7.3
LINE_HEIGHT = 16
PADDING = 7
ROW_GAP = 9
COLUMN_GAP = 52

LINE_CHARACTERS = 44
LINES_A_TEXT = 3


class Line(NamedTuple):
    text: str
    style: str = ""


@dataclass(eq=False)
class Box:
    lines: list[Line]
    style: str = ""
    parents: Sequence[Box] = ()
    x: float = field(default=0, init=False)
    y: float = field(default=0, init=False)
    width: float = field(default=0, init=False)

    @property
    def height(self) -> float:
        return len(self.lines) * LINE_HEIGHT + 2 * PADDING

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def port(self) -> int:
        """The level of the first line, where arrows start and end."""
        return round(self.y + PADDING + LINE_HEIGHT / 2)


class Arrow(NamedTuple):
    path: str  # in SVG's notation, from a box to its parent
    main: bool  # whether it belongs to the tree


class Drawing(NamedTuple):
    width: float
    height: float
    boxes: Sequence[Box]
    arrows: list[Arrow]
    children: dict[Box, list[Box]]  # in the tree


def wrapped(text: str, style: str = "", indent: str = "") -> list[Line]:
    lines = textwrap.wrap(
        text, LINE_CHARACTERS, subsequent_indent=indent, max_lines=LINES_A_TEXT, placeholder=" …"
    )
    return [Line(line, style) for line in lines]


def lay_out(boxes: Sequence[Box]) -> Drawing:
    """Place boxes that come after their parents. Only the first has none."""
    depths: dict[Box, int] = {boxes[0]: 0}
    children: dict[Box, list[Box]] = defaultdict(list)
    for box in boxes[1:]:
        parent = max(box.parents, key=depths.__getitem__)
        depths[box] = depths[parent] + 1
        children[parent].append(box)

    widths = [0.0] * (max(depths.values()) + 1)
    for box, depth in depths.items():
        characters = max((cell_len(line.text) for line in box.lines), default=0)
        widths[depth] = max(widths[depth], characters * CHARACTER_WIDTH + 2 * PADDING)
    lefts = list(accumulate((width + COLUMN_GAP for width in widths), initial=0.0))

    bands: dict[Box, float] = {}  # the height of a box with all that hangs on it
    for box in reversed(boxes):
        bands[box] = max(box.height + ROW_GAP, sum(bands[child] for child in children[box]))
    for box in boxes:
        box.x, box.width, top = lefts[depths[box]], widths[depths[box]], box.y
        for child in children[box]:
            child.y, top = top, top + bands[child]

    arrows = [
        Arrow(_elbow(box, parent), True)
        if box in children[parent]
        else Arrow(_curve(box, parent), False)
        for box in boxes
        for parent in box.parents
    ]
    return Drawing(lefts[-1] - COLUMN_GAP, bands[boxes[0]] - ROW_GAP, boxes, arrows, children)


def _elbow(box: Box, parent: Box) -> str:
    """A parent's children share one trunk."""
    trunk = box.x - COLUMN_GAP / 3
    return f"M{box.x:.0f} {box.port}H{trunk:.0f}V{parent.port}H{parent.right:.0f}"


def _curve(box: Box, parent: Box) -> str:
    """Cross the gap beside the parent, where no box is."""
    near, far = round(parent.right), round(parent.right + COLUMN_GAP)
    bend = f"C{near} {box.port} {far} {parent.port} {near} {parent.port}"
    return f"M{box.x:.0f} {box.port}H{far}{bend}"
