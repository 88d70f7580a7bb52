from collections import deque
from types import SimpleNamespace

import numpy as np
import pytest

import fewest


def plain_distances(start, generators):
    distances = {tuple(start): 0}
    queue = deque(distances)
    while queue:
        state = queue.popleft()
        for generator in generators:
            after = tuple(state[source] for source in generator)
            if after not in distances:
                distances[after] = distances[state] + 1
                queue.append(after)
    return distances


@pytest.mark.parametrize("seed", range(30))
def test_random_graphs_agree_with_a_plain_search(seed):
    rng = np.random.default_rng(seed)
    size = rng.integers(3, 7)
    generators = [rng.permutation(size) for _ in range(rng.integers(1, 4))]
    if seed % 2:
        generators += [np.argsort(generator) for generator in generators]
    start = rng.integers(0, 12, size) if seed % 3 else np.arange(size)
    graph = fewest.permutations(np.array(generators), start=start)

    forward = plain_distances(start.tolist(), generators)
    depths = range(max(forward.values()) + 1)
    layers = [sorted(list(state) for state in forward if forward[state] == depth) for depth in depths]
    assert [layer.tolist() for layer in graph.layers()] == layers
    assert graph.census().layers == [len(layer) for layer in layers]

    backward = plain_distances(start.tolist(), [np.argsort(generator) for generator in generators])
    states = np.concatenate([graph.sample(20, seed=seed), [rng.permutation(start) for _ in range(20)]])
    expected = [backward.get(tuple(state), -1) for state in states.tolist()]
    assert graph.distances(states).tolist() == expected
    assert min(expected[:20]) >= 0

    state = states[0]
    for move in graph.solve(state).moves:
        state = state[generators[int(move[1:])]]
    assert state.tolist() == start.tolist()
    assert graph.distances([start], goal=states[0]).tolist() == [forward[tuple(states[0].tolist())]]


def test_moves_keep_any_names():
    rows = [[1, 2, 0], [1, 0, 2]]
    definition = SimpleNamespace(
        generators_permutations=rows, generator_names=["1,2,0", "(0 1)"], central_state=[0, 1, 2]
    )
    for graph, names in [
        (fewest.permutations(definition), definition.generator_names),
        (fewest.permutations({"L": rows[0], "X": rows[1]}), ["L", "X"]),
    ]:
        moves = graph.solve([0, 2, 1]).moves
        assert sorted(moves) == sorted(names)
        assert graph.verify([0, 2, 1], solution=moves).status == "shortest"
        assert graph.census(moves=names[:1]).total == 3
        found = graph.solve([0, 2, 1])
        written = str(found).splitlines()[0].partition(": ")[2]
        assert written in (" ".join(moves), ", ".join(moves))
        assert graph.verify([0, 2, 1], solution=written).status == "shortest"
        assert f"2. {moves[1]}" in found._repr_svg_()
        inverse = graph.solve([1, 2, 0], metric="qtm").moves
        assert inverse == [f"{names[0]}'"]
        assert graph.verify([1, 2, 0], solution=inverse, metric="qtm").status == "shortest"


def test_a_power_may_have_the_name_of_the_generator_that_it_is():
    graph = fewest.permutations({"(0 1 2)": [1, 2, 0], "(0 1 2)'": [2, 0, 1]})
    assert graph.solve([1, 2, 0], moves=["(0 1 2)"], metric="qtm").moves == ["(0 1 2)'"]


def test_an_item_of_a_list_of_moves_is_one_move():
    assert fewest.load("lrx:4").census(moves=["L X"]).layers == [1, 1, 1]
    assert fewest.load("jugs:3,5").census(moves=["fill A"]).total == 2


def test_orientations_follow_the_pieces_in_a_row():
    stack = fewest.load("burnt-pancake:3")
    assert stack.state("-2 1 3").row == [2, 1, 3, 1, 0, 0]
    assert stack.distances([[2, 1, 3, 1, 0, 0]]).tolist() == [stack.solve("-2 1 3").length]


@pytest.mark.parametrize(
    ("question", "words"),
    [
        (lambda: fewest.permutations([[0, 0, 1]]), "each number from 0 to 2 once"),
        (lambda: fewest.permutations([[0, 1], [0]]), "differ in length"),
        (
            lambda: fewest.permutations({"a": [1, 2, 3, 0], "a^2": [1, 0, 2, 3]}, metric="htm"),
            "a power of another",
        ),
        (
            lambda: fewest.permutations({"0": [1, 2, 0], "1": [1, 0, 2]}).verify(solution="1", moves="0"),
            "^`1` is not",
        ),
        (lambda: fewest.permutations([[1, 0]]).solve(starts=[[0, 1], [1, 0], [0, 0]]), "line 3"),
        (lambda: fewest.permutations([[1, 0]], start=[0.5, 1]), "whole numbers"),
        (lambda: fewest.permutations([[1, 0]], start=[0, 1, 2]), "2 numbers"),
        (lambda: fewest.permutations([[1, 0]]).distances([[0, 1], [0, 7]]), "row 1"),
        (lambda: fewest.permutations([[1, 0]]).distances([[0, 2**32 + 1]]), "32 bits"),
    ],
)
def test_bad_input_is_refused(question, words):
    with pytest.raises(fewest.InputError, match=words):
        question()
