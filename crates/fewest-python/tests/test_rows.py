from collections import Counter

import numpy as np
import pytest

import fewest

GRAPHS = ["lrx:5", "lrx:70", "lrx:200", "burnt-pancake:6", "topspin:9", "tiles:2x3"]


@pytest.mark.parametrize("spec", GRAPHS)
def test_a_sample_has_the_states_of_scramble(spec):
    puzzle = fewest.load(spec)
    count = 400 if spec == "lrx:200" else 20
    assert puzzle.sample(count, seed=5).tolist() == [state.row for state in puzzle.scramble(count, seed=5)]


def test_a_seed_gives_the_states_that_it_always_gave():
    assert fewest.load("lrx:9").sample(2, seed=7).tolist() == [
        [3, 6, 8, 2, 9, 5, 7, 4, 1],
        [1, 2, 4, 7, 6, 9, 5, 3, 8],
    ]
    assert fewest.load("burnt-pancake:4").sample(2, seed=7).tolist() == [
        [2, 1, 3, 4, 1, 1, 1, 0],
        [3, 1, 4, 2, 1, 1, 0, 0],
    ]
    assert fewest.load("tiles:2x3").sample(2, seed=7).tolist() == [[4, 1, 2, 0, 5, 3], [4, 3, 2, 0, 1, 5]]


@pytest.mark.parametrize(
    ("spec", "options"),
    [("lrx:5", {}), ("burnt-pancake:4", {}), ("tiles:2x3", {}), ("tiles:2x3", {"moves": "U, D, L"})],
)
def test_each_step_of_a_walk_is_any_legal_move_with_equal_chance(spec, options):
    puzzle = fewest.load(spec, **options)
    # These are more rows than are made at a time.
    walks = puzzle.random_walks(6000, 4, seed=1)
    assert walks.shape == (6000, 5, len(puzzle.state().row))
    assert (walks == puzzle.random_walks(6000, 4, seed=1)).all()
    assert (walks[:, 0] == puzzle.state().row).all()
    steps = Counter((tuple(walk[at]), tuple(walk[at + 1])) for walk in walks.tolist() for at in range(4))
    for state in {before for before, _ in steps}:
        _, neighbours = puzzle.layers(state, max_depth=1)
        counts = [steps.pop((state, tuple(after)), 0) for after in neighbours.tolist()]
        expected = sum(counts) / len(counts)
        assert max(abs(count - expected) for count in counts) <= 5 * expected**0.5
    assert not steps


def test_a_long_walk_goes_on_from_each_state():
    counter = fewest.matrices([[[1, 1], [0, 1]]], 100_000)
    assert (counter.random_walks(2, 70_000)[:, :, 1] == np.arange(70_001)).all()


def test_walks_of_text_from_another_start_and_with_no_move():
    assert fewest.load("hanoi:3,2").random_walks(2, 3, "AB", seed=1)[:, 0].tolist() == ["AB", "AB"]
    assert fewest.load("tiles:1x2", moves="L").random_walks(1, 2).tolist() == [[[1, 0], [0, 1], [0, 1]]]
    with pytest.raises(fewest.LimitError, match="memory"):
        fewest.load("lrx:9").random_walks(10**9, 10**9)


def test_the_deepest_states_are_rows():
    ring = fewest.load("lrx:4")
    census = ring.census(deepest=2)
    assert census.deepest.tolist() == list(ring.layers())[-1][:2].tolist()
    assert ring.census().deepest.shape == (0, 4)
    assert fewest.load("hanoi:3,1").census(deepest=2).deepest.tolist() == ["B", "C"]


def test_a_row_with_other_pieces_has_no_distance():
    ring = fewest.permutations([[1, 2, 0]])
    assert ring.distances([[1, 2, 0], [1, 0, 2]]).tolist() == [2, -1]
    with pytest.raises(fewest.InputError, match=r"row 1 of `states`, \[0, 0, 1\], is no state"):
        ring.distances([[1, 2, 0], [0, 0, 1]])


def test_the_distances_of_walks_have_their_shape():
    ring = fewest.load("lrx:5")
    walks = ring.random_walks(3, 6, seed=1)
    assert ring.distances(walks).tolist() == [ring.distances(walk).tolist() for walk in walks]


def test_numpy_truths_and_unaligned_arrays_are_taken():
    ring = fewest.load("lrx:4")
    assert ring.solve([2, 1, 3, 4], count=np.True_, all=np.False_, progress=np.False_).count == 1
    unaligned = np.frombuffer(bytes(1) + np.array([2, 1, 3, 4], np.int32).tobytes(), np.int32, offset=1)
    assert not unaligned.flags.aligned
    assert (ring.solve(unaligned).length, ring.distances(unaligned[None]).tolist()) == (1, [1])
