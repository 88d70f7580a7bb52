import itertools
import math
import os
import random
import signal
import threading
import time
from collections import Counter, OrderedDict, deque
from xml.etree import ElementTree

import numpy as np
import pytest

import fewest


def plain_distances(start, graph):
    distances = {start: 0}
    queue = deque([start])
    while queue:
        state = queue.popleft()
        for after in graph[state]:
            if after not in distances:
                distances[after] = distances[state] + 1
                queue.append(after)
    return distances


def reversed_graph(graph):
    before = {state: [] for state in graph}
    for state, successors in graph.items():
        for after in successors:
            before[after].append(state)
    return before


def shortest_ways(state, graph, to_goal):
    """As indices of moves, in move order."""
    if to_goal[state] == 0:
        yield []
    for index, after in enumerate(graph[state]):
        if to_goal.get(after) == to_goal[state] - 1:
            yield from ([index, *rest] for rest in shortest_ways(after, graph, to_goal))


def random_graph(rng, is_reversible):
    """It has loops and parallel moves, and its edges are short, so that its ways are long."""
    size = rng.choice([2, 6, 30, 300])
    graph = {state: [] for state in range(size)}
    for _ in range(rng.randint(size // 2, 2 * size if is_reversible else 4 * size)):
        state = rng.randrange(size)
        after = (state + rng.randint(-20, 20)) % size
        graph[state].append(after)
        if is_reversible:
            graph[after].append(state)
    return graph


class Counted:
    def __init__(self, function):
        self.function = function
        self.calls = Counter()

    def __call__(self, state):
        self.calls[state] += 1
        return self.function(state)


def line(number):
    return [number + 1, number - 1]


def slide(board):
    blank = board.index("0")
    cells = {"U": blank - 3, "D": blank + 3, "L": blank - 1, "R": blank + 1}
    is_near = lambda cell: cell in range(9) and (cell // 3 == blank // 3 or cell % 3 == blank % 3)  # noqa: E731
    swap = lambda cell: board.translate(str.maketrans("0" + board[cell], board[cell] + "0"))  # noqa: E731
    return {name: swap(cell) for name, cell in cells.items() if is_near(cell)}


def manhattan(board):
    homes = [(divmod(cell, 3), divmod(int(tile) - 1, 3)) for cell, tile in enumerate(board) if tile != "0"]
    return sum(abs(row - home_row) + abs(col - home_col) for (row, col), (home_row, home_col) in homes)


@pytest.mark.parametrize("has_bound", [False, True])
@pytest.mark.parametrize("undo", ["none", "by move", "by function"])
def test_random_graphs_agree_with_a_plain_search(undo, has_bound):
    engines = Counter()
    for seed in range(150):
        rng = random.Random(seed)
        graph = random_graph(rng, undo == "by move")
        goal = rng.randrange(len(graph))
        before = reversed_graph(graph)
        to_goal = plain_distances(goal, before)
        # They never say too much, but may fall by many in one move.
        bounds = {state: rng.randint(0, to_goal[state]) if state in to_goal else math.inf for state in graph}
        functions = [Counted(each) for each in (graph.get, before.get, bounds.get, {goal}.__contains__)]
        moves, predecessors, bound, is_goal = functions
        puzzle = fewest.puzzle(
            0,
            moves,
            **({"goal": goal} if seed % 3 else {"is_goal": is_goal}),
            undo={"none": False, "by move": True, "by function": predecessors}[undo],
            bound=bound if has_bound else None,
        )

        found = puzzle.solve()
        assert all(count == 1 for function in functions for count in function.calls.values())
        assert ElementTree.fromstring(found._repr_svg_() or "<svg/>").tag.endswith("svg")
        distances = plain_distances(0, graph)
        assert list(fewest.reach(0, graph.get)) == list(distances.items())
        assert puzzle.census().layers == list(Counter(distances.values()).values())
        if 0 not in to_goal:
            assert isinstance(found, fewest.Unsolvable)
            continue

        ways = list(shortest_ways(0, graph, to_goal))
        assert found.moves == ways[0]
        steps = zip(found.states[:-1], found.moves, strict=True)
        assert [0, *(graph[state][move] for state, move in steps)] == found.states
        every = puzzle.solve(all=True, count=True, max_depth=found.length)
        assert (every.solutions, every.count) == (ways, len(ways))
        if found.length > 0:
            assert puzzle.solve(max_depth=found.length - 1).lower_bound == found.length
        engines[found.json["engine"]] += 1
    usual = "A*" if has_bound else "hashed" if undo == "none" else "hashed, from both ends"
    assert engines.most_common(1)[0][0] == usual


@pytest.mark.parametrize(
    ("claims", "most_expanded"),
    [({"undo": True}, 11_000), ({"bound": manhattan}, 8000), ({"undo": True, "bound": manhattan}, 8000)],
)
def test_the_hardest_eight_has_its_published_solutions(claims, most_expanded):
    moves = Counted(slide)
    eight = fewest.puzzle("867254301", moves, goal="123456780", **claims)
    found = eight.solve()
    assert moves.calls.total() <= most_expanded
    assert found.moves == fewest.load("tiles:3x3").solve("867254301").moves
    assert (found.length, eight.solve(count=True).count) == (31, 40)


def test_a_search_from_one_end_expands_no_more_than_a_queue():
    moves = Counted(lambda number: [2 * number, 2 * number + 1])
    found = fewest.puzzle(1, moves, goal=10_000).solve()
    assert (list(moves.calls), found.reached) == (list(range(1, 5001)), 10_001)


def test_both_ends_take_over_from_a_useless_bound():
    def flips(stack):
        return [stack[:top][::-1] + stack[top:] for top in range(2, len(stack) + 1)]

    found = fewest.puzzle("315274968", flips, goal="123456789", undo=True, bound=lambda _: 0).solve()
    assert found.json["engine"] == "hashed, from both ends"


@pytest.mark.parametrize("kind", [list, tuple, iter, np.array, lambda states: OrderedDict(enumerate(states))])
def test_moves_may_come_in_any_collection(kind):
    assert fewest.puzzle(0, lambda number: kind(line(number)), goal=-2).solve().moves == [1, 1]


def test_named_moves_are_printed_by_name_and_others_by_their_states():
    named = fewest.puzzle(1, lambda n: {"add 1": n + 1, ("times", 2): 2 * n}, goal=4).solve(count=True)
    assert str(named) == "Solved in 2 moves, in 2 ways: add 1, ('times', 2)"
    assert str(fewest.puzzle(0, line, goal=2).solve()) == "Solved in 2 moves: 0 → 1 → 2"


def test_all_solutions_are_printed():
    both = fewest.puzzle(1, lambda n: {"+": n + 1, "*": 2 * n}).solve(goal=4, all=True)
    assert str(both) == "Solved in 2 moves, in 2 ways:\n+ *\n* *"


def test_a_state_that_cannot_be_written_is_solved_all_the_same():
    found = fewest.puzzle(1, lambda n: [n << 20_000], goal=1 << 20_000).solve(time_limit=math.inf)
    assert str(found) == "Solved in 1 move: 1 → <int>"


class Opaque:
    pass


@pytest.mark.parametrize(
    ("start", "moves", "goal", "words"),
    [
        (1, lambda _: [], "1", "the goal of type str"),
        ((0,), lambda state: [("on", (1,))], (1,), "give a dict instead"),
        ("a", lambda state: {"b": 4}, "b", "the values of the dict that `moves` gives of type int"),
        ("cat", lambda word: word[::-1], "tac", "put that in a list"),
        (Opaque(), lambda _: [Opaque()], Opaque(), "has no `__eq__`"),
    ],
)
def test_a_likely_slip_is_named(start, moves, goal, words):
    result = fewest.puzzle(start, moves, goal=goal).solve(max_depth=3)
    assert words in result.reason
    assert words in str(result)


def test_an_endless_space_is_stopped_and_never_unsolvable():
    endless = fewest.puzzle(0, line, is_goal=lambda _: False)
    assert endless.solve(max_depth=7).lower_bound == 8
    stopped = endless.solve(time_limit=0.05)
    assert (stopped.limit, stopped.lower_bound) == ("time", (stopped.reached + 1) // 2)
    assert endless.census(time_limit=0.05).limit == "time"
    assert endless.census(max_depth=2, deepest=5).deepest == [2, -2]
    with pytest.raises(fewest.LimitError):
        bool(stopped)

    assert fewest.puzzle(0, itertools.count, goal=-1).solve(time_limit=0.05).limit == "time"
    heavy = fewest.puzzle(b"a" * 10_000, lambda text: [text + b"a", text + b"b"])
    assert heavy.census(memory="20M").limit == "memory"


def test_a_time_limit_is_heeded_after_each_slow_move():
    moves = Counted(lambda number: time.sleep(0.02) or line(number))
    assert fewest.puzzle(0, moves, goal=1000).solve(time_limit=0.05).limit == "time"
    assert moves.calls.total() <= 3


def test_a_limit_keeps_the_solutions_that_were_listed():
    doubled = fewest.puzzle(0, lambda n: [n + 1, n + 1], goal=200)
    assert doubled.solve(count=True).count == 2**200
    stopped = doubled.solve(all=True, time_limit=0.2)
    assert (stopped.limit, stopped.lower_bound, stopped.solutions[0]) == ("time", 200, [0] * 200)


def test_progress_is_told_of_each_layer():
    told = []
    fewest.puzzle(0, line, max_depth=3).census(progress=lambda *both: told.append(both))
    assert told == [(0, 1), (1, 3), (2, 5), (3, 7)]


def test_ctrl_c_stops_a_search_whose_functions_run_no_python():
    threading.Timer(0.05, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        fewest.puzzle(0, itertools.count).census()


def test_reach_is_lazy_and_ends_at_an_exception():
    moves = Counted(lambda number: {"on": 10 // (3 - number) and number + 1})
    states = fewest.reach(0, moves)
    assert (next(states), next(states), list(moves.calls)) == ((0, 0), (1, 1), [0])
    with pytest.raises(ZeroDivisionError):
        list(states)
    assert list(states) == []


def test_an_exception_comes_through_unchanged_and_nothing_is_printed(capfd):
    mine = KeyError("mine")

    def fail(*_):
        raise mine

    for keywords in [{"is_goal": fail}, {"goal": 9, "bound": fail}, {"goal": 9, "undo": fail}]:
        with pytest.raises(KeyError) as raised:
            fewest.puzzle(0, line, **keywords).solve()
        assert raised.value is mine
    with pytest.raises(KeyError):
        fewest.puzzle(0, line).census(progress=fail)
    assert capfd.readouterr() == ("", "")


def one_way_door(number):
    return [] if number == 500 else line(number)


@pytest.mark.parametrize(
    ("moves", "keywords", "words"),
    [
        (lambda n: [n + 1, 2 * n], {"goal": 100, "undo": True}, "from 0 to 1, and none leads back"),
        (one_way_door, {"goal": 500, "undo": True}, "from 499 to 500, and none leads back"),
        (line, {"goal": 9, "undo": lambda _: []}, "`undo` does not give 0 for 1"),
        (line, {"goal": 9, "undo": lambda n: [*line(n), n - 5]}, "`undo` gives 4 for 9, though no move"),
        (lambda n: [n + 1, n + 7], {"goal": 70, "undo": lambda n: [n - 1]}, "does not give 7 for 14"),
        (line, {"goal": 9, "bound": lambda _: 1}, "gives 1 for 9, which is a goal"),
        (
            line,
            {"is_goal": lambda n: abs(n) == 9, "bound": lambda n: 2 * abs(9 - n)},
            "2 for 8, which reaches",
        ),
        (
            line,
            {"is_goal": lambda n: n in (-1, 9), "bound": lambda n: abs(9 - n)},
            "10 for -1, which is a goal",
        ),
        (line, {"goal": 3, "bound": lambda n: 50 * abs(3 - n), "max_depth": 10}, "too high"),
        (line, {"goal": 3, "bound": lambda _: None}, "`bound` gave None for 3"),
    ],
)
def test_a_false_claim_is_an_error(moves, keywords, words, capfd):
    for question in [{}, {"count": True}]:
        with pytest.raises(fewest.InputError, match=words):
            fewest.puzzle(0, moves, **keywords).solve(**question)
    assert capfd.readouterr() == ("", "")


def test_a_census_sees_every_false_undo():
    with pytest.raises(fewest.InputError, match="from 499 to 500"):
        fewest.puzzle(0, one_way_door, undo=True).census()


@pytest.mark.parametrize(
    ("question", "error", "words"),
    [
        (lambda: fewest.puzzle(0, line).solve(), fewest.InputError, "no goal"),
        (lambda: fewest.puzzle(0, line, goal=lambda n: n == 3), fewest.InputError, "give it as `is_goal`"),
        (lambda: fewest.puzzle(0, line, goal=[1, 2]), fewest.InputError, "for several goals use `is_goal`"),
        (lambda: fewest.puzzle(0, line, heuristic=abs), fewest.InputError, "the choices are all, bound"),
        (lambda: fewest.puzzle(0, line, goal=1, is_goal=bool), fewest.InputError, "cannot be used with"),
        (lambda: fewest.puzzle(0, {0: [1]}), fewest.InputError, "`moves` must be a function"),
        (lambda: fewest.puzzle(0, line, undo="yes"), fewest.InputError, "True, False or a function"),
        (lambda: fewest.puzzle(0, line, goal=1).solve(slack=1), fewest.InputError, "no keyword `slack`"),
        (lambda: fewest.puzzle([0], line).census(), TypeError, "use a tuple"),
        (lambda: fewest.puzzle(0, lambda _: None).census(), TypeError, "Return a list"),
    ],
)
def test_bad_input_is_refused(question, error, words):
    with pytest.raises(error, match=words):
        question()


def texts_of(result):
    svg = ElementTree.fromstring(result._repr_svg_())
    return {text.text: float(text.get("y")) for text in svg.iter("{http://www.w3.org/2000/svg}text")}


def test_a_small_search_draws_its_states_by_layers():
    graph = {"<a>": ["b&", "c"], "b&": ["d"], "c": [], "d": []}
    heights = texts_of(fewest.puzzle("<a>", graph.get, goal="d").solve())
    assert heights["<a>"] < heights["b&"] == heights["c"] < heights["d"]
    assert "Unsolvable" in texts_of(fewest.puzzle("c", graph.get, goal="d").solve())
    assert "Stopped: the depth limit was reached" in texts_of(
        fewest.puzzle(0, line, goal=9).solve(max_depth=2)
    )
    assert "1,001 states within 500 moves" in texts_of(fewest.puzzle(0, line).census(max_depth=500))
