"""A plain search of a water sort, with the tubes sorted. Prints the fewest pours."""

import sys
from collections import deque
from collections.abc import Iterator
from pathlib import Path

Tubes = tuple[str, ...]


def pours(tubes: Tubes, size: int) -> Iterator[Tubes]:
    for a, source in enumerate(tubes):
        if not source:
            continue
        colour = source[-1]
        run = len(source) - len(source.rstrip(colour))
        for b, target in enumerate(tubes):
            if a != b and len(target) < size and (not target or target[-1] == colour):
                amount = min(run, size - len(target))
                after = list(tubes)
                after[a], after[b] = source[:-amount], target + colour * amount
                yield tuple(sorted(after))


def fewest_pours(rows: list[str]) -> int:
    size = len(rows[0])
    start = tuple(sorted(row.rstrip(".") for row in rows))
    distances = {start: 0}
    queue = deque([start])
    while queue:
        tubes = queue.popleft()
        if all(not tube or tube == tube[0] * size for tube in tubes):
            return distances[tubes]
        for after in pours(tubes, size):
            if after not in distances:
                distances[after] = distances[tubes] + 1
                queue.append(after)
    return -1


print(fewest_pours(Path(sys.argv[1]).read_text().split()))
