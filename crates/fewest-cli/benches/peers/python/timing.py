"""What a contender prints: its answer, and the seconds that count."""

import time
from collections.abc import Callable


def timed(work: Callable[[], object]) -> None:
    began = time.perf_counter()
    answer = work()
    print(f"{answer}\nseconds {time.perf_counter() - began}")
