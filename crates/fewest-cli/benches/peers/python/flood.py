"""The flood game, where a state is the patch as a bit mask. Prints the fewest moves."""

import sys
from pathlib import Path


def fewest_moves(rows: list[str]) -> int:
    # A spare column keeps the rows apart.
    width = len(rows[0]) + 1
    colours: dict[str, int] = {}
    for row, marks in enumerate(rows):
        for col, mark in enumerate(marks):
            colours[mark] = colours.get(mark, 0) | 1 << row * width + col

    def grown(patch: int, colour: int) -> int:
        while more := (patch << 1 | patch >> 1 | patch << width | patch >> width) & colour & ~patch:
            patch |= more
        return patch

    board = sum(colours.values())
    layer = [grown(1, colours[rows[0][0]])]
    reached = set(layer)
    moves = 0
    while board not in reached:
        frontier, layer = layer, []
        moves += 1
        for patch in frontier:
            for colour in colours.values():
                after = grown(patch, colour)
                if after not in reached:
                    reached.add(after)
                    layer.append(after)
    return moves


print(fewest_moves(Path(sys.argv[1]).read_text().split()))
