"""States as arrays, by fewest and by NumPy. Takes the contender, and the size of LRX or of a matrix."""

import sys
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from timing import timed

import fewest

SAMPLES = 1_000_000
WALKS = 10_000
WALK_LENGTH = 100
SOLVED_STATES = 2000

SLOTS = np.arange(int(sys.argv[2]), dtype=np.int32)
GENERATORS = np.array([np.roll(SLOTS, -1), np.roll(SLOTS, 1), [1, 0, *SLOTS[2:]]])
MODULUS = 101
IDENTITY = np.eye(len(SLOTS), dtype=np.int32)
# Each adds a row to the next or to the one before, or takes it away.
MATRICES = np.array(
    [
        IDENTITY + sign * np.outer(IDENTITY[row], IDENTITY[column])
        for first in SLOTS[:-1]
        for row, column in [(first, first + 1), (first + 1, first)]
        for sign in (1, -1)
    ]
)
RNG = np.random.default_rng(1)


def numpy_sample() -> NDArray[np.int32]:
    rows = np.tile(SLOTS, (SAMPLES, 1))
    return RNG.permuted(rows, axis=1, out=rows)


def numpy_walks() -> NDArray[np.int32]:
    walks = np.empty((WALKS, WALK_LENGTH + 1, len(SLOTS)), dtype=np.int32)
    walks[:, 0] = states = np.tile(SLOTS, (WALKS, 1))
    firsts = np.arange(WALKS)[:, None] * len(SLOTS)
    for step in range(1, WALK_LENGTH + 1):
        sources = GENERATORS[RNG.integers(len(GENERATORS), size=WALKS)]
        walks[:, step] = states = states.take(firsts + sources)
    return walks


def numpy_matrix_walks() -> NDArray[np.int32]:
    walks = np.empty((WALKS, WALK_LENGTH + 1, *IDENTITY.shape), dtype=np.int32)
    walks[:, 0] = states = np.tile(IDENTITY, (WALKS, 1, 1))
    for step in range(1, WALK_LENGTH + 1):
        walks[:, step] = states = MATRICES[RNG.integers(len(MATRICES), size=WALKS)] @ states % MODULUS
    return walks.reshape(WALKS, WALK_LENGTH + 1, -1)


def matrix_walks() -> NDArray[np.int32]:
    return fewest.matrices(MATRICES, MODULUS, threads=1).random_walks(WALKS, WALK_LENGTH, seed=1)


def ring() -> fewest.Puzzle:
    return fewest.permutations(GENERATORS, threads=1)


def total_length(in_a_loop: bool) -> None:
    states = ring().sample(SOLVED_STATES, seed=1)

    def solve() -> int:
        puzzle = ring()
        results = [puzzle.solve(state) for state in states] if in_a_loop else puzzle.solve(starts=states)
        return sum(result.length for result in results if isinstance(result, fewest.Solved))

    timed(solve)


CONTENDERS: dict[str, Callable[[], None]] = {
    "sample": lambda: timed(lambda: ring().sample(SAMPLES, seed=1).shape),
    "numpy-sample": lambda: timed(lambda: numpy_sample().shape),
    "walks": lambda: timed(lambda: ring().random_walks(WALKS, WALK_LENGTH, seed=1).shape),
    "numpy-walks": lambda: timed(lambda: numpy_walks().shape),
    "matrix-walks": lambda: timed(lambda: matrix_walks().shape),
    "numpy-matrix-walks": lambda: timed(lambda: numpy_matrix_walks().shape),
    "loop": lambda: total_length(in_a_loop=True),
    "starts": lambda: total_length(in_a_loop=False),
}
CONTENDERS[sys.argv[1]]()
