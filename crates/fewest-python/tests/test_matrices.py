from types import SimpleNamespace

import numpy as np
import pytest

import fewest


def elementary(size, row, column, amount):
    matrix = np.eye(size, dtype=int)
    matrix[row, column] = amount
    return matrix


def as_cayleypy(generators, modulo):
    return SimpleNamespace(
        generators_permutations=[],
        generators_matrices=[
            SimpleNamespace(matrix=matrix % max(modulo, 2), modulo=modulo) for matrix in generators
        ],
        generator_names=[f"e{number}'" for number in range(len(generators))],
        central_state=np.eye(len(generators[0]), dtype=int).ravel().tolist(),
    )


@pytest.mark.parametrize(
    ("size", "places", "modulo", "growth"),
    [
        (3, [(0, 1), (1, 2)], 3, [1, 4, 8, 12, 2]),
        (2, [(0, 1), (1, 0)], 10, [1, 4, 12, 30, 68, 146, 197, 150, 74, 30, 8]),
        (3, [(0, 1), (1, 0), (1, 2), (2, 1)], 3, [1, 8, 40, 172, 614, 1512, 2488, 744, 35, 2]),
    ],
)
def test_growth_is_that_of_cayleypys_tables(size, places, modulo, growth):
    generators = [elementary(size, *place, amount) for place in places for amount in (1, -1)]
    assert fewest.permutations(as_cayleypy(generators, modulo)).census().layers == growth


@pytest.mark.parametrize("modulo", [2, 6, 97, 46_349, 10**9 + 7, 2**30])
def test_moves_multiply_from_the_left_whatever_the_modulus(modulo):
    rng = np.random.default_rng(modulo)
    generators = rng.integers(modulo, size=(2, 3, 3))
    start = rng.integers(modulo, size=(3, 2))
    graph = fewest.matrices(generators, modulo, start)
    layer = {tuple(start.ravel().tolist())}
    seen = set()
    for found in graph.layers(max_depth=4):
        assert found.tolist() == sorted(map(list, layer))
        seen |= layer
        matrices = np.array(list(layer), dtype=object).reshape(-1, 3, 2)
        layer = {tuple((g @ m % modulo).ravel()) for g in generators.astype(object) for m in matrices} - seen


def test_a_state_is_a_row_or_a_matrix():
    group = fewest.matrices({"a": [[1, 1], [0, 1]], "A": [[1, -1], [0, 1]]}, 7)
    shear = [[1, 2], [0, 1]]
    assert group.solve(shear).moves == group.solve([1, 2, 0, 1]).moves == ["A", "A"]
    assert group.solve(goal=shear).moves == ["a", "a"]
    assert group.verify(shear, solution=["A", "A"]).status == "shortest"
    assert group.distances([shear, [[1, 0], [1, 1]]]).tolist() == [2, -1]


@pytest.mark.parametrize("name", ["E(1,2)", "a.txt", "é'"])
def test_a_name_is_read_back(name):
    group = fewest.matrices({name: [[1, 1], [0, 1]]}, 3)
    assert group.solve([1, 2, 0, 1]).moves == [name]
    assert group.verify([1, 2, 0, 1], solution=[name]).status == "shortest"


@pytest.mark.parametrize(
    ("question", "words"),
    [
        (lambda: fewest.permutations(as_cayleypy([elementary(2, 0, 1, 1)], 0)), "no `modulo`"),
        (lambda: fewest.matrices([[[1, 1]]], 5), "square"),
        (lambda: fewest.matrices([[[1]]], 2**31), "from 2 to"),
        (lambda: fewest.matrices([[[1]]], 5, [[1], [2]]), "1 rows"),
        (lambda: fewest.matrices({"{a}": [[1]]}, 5), "cannot name"),
        (
            lambda: fewest.matrices({"x": [[1]], "y": [[2]], "x y": [[3]]}, 5),
            "'x y' begins with the words of 'x'",
        ),
        (lambda: fewest.matrices([[[2]]], 5).distances([[5]]), "is no state"),
    ],
)
def test_bad_input_is_refused(question, words):
    with pytest.raises(fewest.InputError, match=words):
        question()
