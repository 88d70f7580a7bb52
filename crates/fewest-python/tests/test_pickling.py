import copy
import multiprocessing
import pickle
from pathlib import Path

import pytest

import fewest

FIXTURE = Path(__file__).parent / "fixtures/version-1.pickle"


def questions():
    tiles = fewest.load("tiles:2x2")
    named = fewest.permutations({"1,2,0": [1, 2, 0]}, max_depth=5)
    shears = fewest.matrices([[[1, 1], [0, 1]]], 3)
    downward = fewest.puzzle(3, range, goal=0)
    return [
        (tiles, lambda puzzle: puzzle.solve("1 2 0 3", count=True)),
        (tiles, lambda puzzle: puzzle.solve("2 1 3 0")),
        (tiles, lambda puzzle: puzzle.solve("0 3 2 1", max_depth=1)),
        (tiles, lambda puzzle: puzzle.census(deepest=1)),
        (tiles, lambda puzzle: puzzle.state()),
        (named, lambda puzzle: puzzle.verify([2, 0, 1], solution=["1,2,0"])),
        (shears, lambda puzzle: puzzle.solve([[1, 1], [0, 1]])),
        (downward, lambda puzzle: puzzle.solve()),
        (downward, lambda puzzle: puzzle.census(deepest=2)),
    ]


def parts(result):
    """All that can be asked of it, but its text and its picture."""
    states = [(str(state), getattr(state, "row", None)) for state in getattr(result, "states", [])]
    deepest = [repr(state) for state in getattr(result, "deepest", [])]
    return result, states, deepest, getattr(result, "row", None), getattr(result, "reached", None)


def looks(result):
    drawn = [each for each in [result, *getattr(result, "states", [])] if hasattr(each, "_repr_svg_")]
    return str(result), getattr(result, "json", None), [each._repr_svg_() for each in drawn]


@pytest.mark.parametrize("twin", [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_a_twin_is_whole(twin):
    for puzzle, ask in questions():
        result = ask(puzzle)
        for other in [twin(result), twin(twin(result)), ask(twin(puzzle))]:
            assert (parts(other), looks(other)) == (parts(result), looks(result))


def test_pickles_of_version_1_open():
    for (puzzle, ask), (old_puzzle, old_result) in zip(
        questions(), pickle.loads(FIXTURE.read_bytes()), strict=True
    ):
        assert parts(ask(old_puzzle)) == parts(old_result) == parts(ask(puzzle))
        assert all(svg.startswith("<svg") for svg in looks(old_result)[2])


def test_a_pickle_of_a_later_version_is_refused():
    state = fewest.load("tiles:2x2").state()
    with pytest.raises(fewest.InputError, match="later release"):
        state.__setstate__({**state.__getstate__(), "version": 2})


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods()[:2])
def test_a_pool_takes_a_puzzle_and_returns_its_results(method):
    ring = fewest.load("lrx:6")
    states = ring.scramble(4, seed=1)
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map(ring.solve, states) == [ring.solve(state) for state in states]


def send_sample(results):
    results.put(fewest.load("lrx:20").sample(1).tolist())


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="it needs fork")
def test_forked_processes_draw_different_states():
    context = multiprocessing.get_context("fork")
    results = context.Queue()
    send_sample(results)
    for _ in range(2):
        child = context.Process(target=send_sample, args=[results])
        child.start()
        child.join()
    assert len({str(results.get()) for _ in range(3)}) == 3
