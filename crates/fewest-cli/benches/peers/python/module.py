"""The contenders that are Python modules."""

import sys
from collections import deque
from collections.abc import Callable

from timing import timed

import fewest

PANCAKES = 11
TARGET = 1_000_003


def spaced(numbers: list[int]) -> str:
    return " ".join(map(str, numbers))


def successors(number: int) -> list[int]:
    return [(number + 1) % TARGET, 2 * number % TARGET, 3 * number % TARGET]


def is_goal(number: int) -> bool:
    return number < 0


def plain_bfs(start: int) -> list[int] | None:
    parents = {start: start}
    queue = deque([start])
    while queue:
        state = queue.popleft()
        for after in successors(state):
            if after not in parents:
                parents[after] = state
                if is_goal(after):
                    path = [after]
                    while path[-1] != start:
                        path.append(parents[path[-1]])
                    return path[::-1]
                queue.append(after)
    return None


def pancakes() -> None:
    flips = [[*reversed(range(top)), *range(top, PANCAKES)] for top in range(2, PANCAKES + 1)]
    # The first graph imports NumPy, as CayleyPy has done before its clock starts.
    fewest.permutations([[0]])
    timed(lambda: spaced(fewest.permutations(flips).census().layers))


def cayleypy_pancakes() -> None:
    import cayleypy

    definition = cayleypy.PermutationGroups.pancake(PANCAKES)
    timed(lambda: spaced(cayleypy.CayleyGraph(definition, device="cpu").bfs().layer_sizes))


def distances() -> None:
    ring = fewest.load("lrx:12")
    states = ring.sample(1_000_000, seed=1)
    timed(lambda: "reached" if ring.distances(states).min() >= 0 else "")


CONTENDERS: dict[str, Callable[[], None]] = {
    "census": lambda: timed(lambda: spaced(fewest.load(sys.argv[2]).census().layers)),
    "pancakes": pancakes,
    "cayleypy": cayleypy_pancakes,
    "distances": distances,
    "ring": lambda: timed(lambda: "reached" if fewest.load("lrx:12").census().status == "complete" else ""),
    "bfs": lambda: timed(lambda: fewest.bfs(1, successors, is_goal)),
    "deque": lambda: timed(lambda: plain_bfs(1)),
}
CONTENDERS[sys.argv[1]]()
