"""The hardest 8-puzzle, by `fewest.puzzle` and by plain Python with the same functions. Prints the length."""

import heapq
import sys
from collections import deque
from collections.abc import Callable

from timing import timed

import fewest

Board = tuple[int, ...]
Parents = dict[Board, Board | None]

SIDE = 3
START: Board = (8, 6, 7, 2, 5, 4, 3, 0, 1)
GOAL: Board = (1, 2, 3, 4, 5, 6, 7, 8, 0)
CELLS = range(SIDE * SIDE)
STEPS = [[abs(a // SIDE - b // SIDE) + abs(a % SIDE - b % SIDE) for b in CELLS] for a in CELLS]
NEIGHBOURS = [[other for other in CELLS if STEPS[cell][other] == 1] for cell in CELLS]


def moves(board: Board) -> list[Board]:
    blank = board.index(0)
    boards = []
    for cell in NEIGHBOURS[blank]:
        after = list(board)
        after[blank], after[cell] = after[cell], 0
        boards.append(tuple(after))
    return boards


def manhattan(board: Board) -> int:
    return sum(STEPS[cell][tile - 1] for cell, tile in enumerate(board) if tile)


def depth(board: Board, parents: Parents) -> int:
    parent = parents[board]
    return 0 if parent is None else 1 + depth(parent, parents)


def from_one_end() -> int | None:
    parents: Parents = {START: None}
    queue = deque([START])
    while queue:
        board = queue.popleft()
        for after in moves(board):
            if after not in parents:
                parents[after] = board
                if after == GOAL:
                    return depth(after, parents)
                queue.append(after)
    return None


def from_both_ends() -> int | None:
    near: Parents = {START: None}
    far: Parents = {GOAL: None}
    near_layer, far_layer = [START], [GOAL]
    while near_layer:
        if len(far_layer) < len(near_layer):
            near, far, near_layer, far_layer = far, near, far_layer, near_layer
        frontier, near_layer = near_layer, []
        for board in frontier:
            for after in moves(board):
                if after not in near:
                    near[after] = board
                    if after in far:
                        return depth(after, near) + depth(after, far)
                    near_layer.append(after)
    return None


def a_star() -> int | None:
    parents: Parents = {START: None}
    depths = {START: 0}
    # Of equal estimates the deepest comes first, which is the best order for this puzzle.
    heap = [(manhattan(START), 0, START)]
    while heap:
        _, minus_depth, board = heapq.heappop(heap)
        if board == GOAL:
            return depth(board, parents)
        if -minus_depth > depths[board]:
            continue
        deeper = 1 - minus_depth
        for after in moves(board):
            if deeper < depths.get(after, sys.maxsize):
                depths[after] = deeper
                parents[after] = board
                heapq.heappush(heap, (deeper + manhattan(after), -deeper, after))
    return None


def with_fewest(undo: bool = False, bound: Callable[[Board], int] | None = None) -> int | None:
    found = fewest.puzzle(START, moves, goal=GOAL, undo=undo, bound=bound).solve()
    return found.length if isinstance(found, fewest.Solved) else None


CONTENDERS: dict[str, Callable[[], int | None]] = {
    "deque": from_one_end,
    "both-ends": from_both_ends,
    "heapq": a_star,
    "fewest": with_fewest,
    "undo": lambda: with_fewest(undo=True),
    "bound": lambda: with_fewest(bound=manhattan),
    "undo-and-bound": lambda: with_fewest(undo=True, bound=manhattan),
}
timed(CONTENDERS[sys.argv[1]])
