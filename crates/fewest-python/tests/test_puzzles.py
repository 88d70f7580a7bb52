import doctest
import inspect
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import fewest
from fewest import _options

ROOT = Path(__file__).parents[3]
COMMAND = shutil.which("fewest", path=Path(sys.executable).parent)


def command(*arguments):
    return subprocess.run([COMMAND, *arguments], capture_output=True, text=True, check=False)


def test_the_page_shows_what_its_examples_print():
    examples = re.sub("```.*", "", (ROOT / "docs/python.md").read_text())
    test = doctest.DocTestParser().get_doctest(examples, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert (failed, attempted > 10) == (0, True)


@pytest.mark.parametrize(
    ("name", "keywords"),
    [
        ("solve", _options.SolveOptions),
        ("census", _options.CensusOptions),
        ("verify", _options.VerifyOptions),
        ("scramble", _options.ScrambleOptions),
    ],
)
def test_every_option_is_a_keyword(name, keywords):
    options = re.findall(r"^ +(?:-\w, )?--([a-z-]+)", command(name, "--help").stdout, re.MULTILINE)
    own = set(inspect.signature(getattr(fewest.Puzzle, name)).parameters) - {"self", "start", "options"}
    offered = own | set(keywords.__annotations__) - {"progress"}
    assert {option.replace("-", "_") for option in options} - {"help"} == offered


def test_answers_and_messages_are_those_of_the_command(tmp_path):
    ran = command("solve", "hanoi:4,3", "--all", "--count", "--slack", "1", "--json")
    lines = [json.loads(line) for line in ran.stdout.splitlines()]
    hanoi = fewest.load("hanoi:4,3")
    assert hanoi.solve(all=True, count=True, slack=1, json=True) == lines
    assert hanoi.solve(all=True, slack=1).solutions == [line["moves"] for line in lines]
    assert str(hanoi.solve()) == command("solve", "hanoi:4,3").stdout.rstrip()
    assert hanoi.census(work_dir=tmp_path / "work", picture=tmp_path / "a.png").total == 64
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")

    with pytest.raises(fewest.InputError) as raised:
        fewest.load("tiles:2x2").solve("1 2 2 0")
    ran = command("solve", "tiles:2x2", "1 2 2 0")
    assert (ran.returncode, ran.stderr) == (2, f"error: {raised.value}\n".replace("`start`", "START"))
    with pytest.raises(fewest.InputError, match="write a size"):
        hanoi.solve(memory="much")


def test_unsolvable_and_stopped_never_look_alike():
    tiles = fewest.load("tiles:3x3")
    solved, unsolvable, stopped = tiles.solve(
        starts=["123456708", [2, 1, *range(3, 9), 0], "867254301"], max_depth=5
    )
    assert (bool(solved), bool(unsolvable), stopped.limit) == (True, False, "depth")
    with pytest.raises(fewest.LimitError):
        bool(stopped)
    assert fewest.load("hanoi:4,14").census(memory="1M").status == "limit"
    with pytest.raises(fewest.LimitError, match="memory"):
        list(fewest.load("pancake:12").layers(memory="1M"))


def test_files_levels_and_text_states():
    rules = fewest.load(ROOT / "puzzles/ice.toml")
    assert [bool(level) for level in rules.solve(starts=["#####\n#@.E#\n#####", "#####\n#@E.#\n#####"])] == [
        True,
        False,
    ]
    jugs = fewest.load("jugs:3,5", goal=4)
    assert jugs.verify(solution=jugs.solve().moves).status == "shortest"
    assert [len(layer) for layer in jugs.layers()] == jugs.census().layers
    assert jugs.distances(jugs.sample(3, seed=1, distance=4)).tolist() == [4] * 3
    assert jugs.distances(["1 1"]).tolist() == [jugs.solve("1 1").length]
    to_goal = jugs.census(distances=True, to_goal=True)
    assert to_goal == {state: jugs.solve(state).length for state in to_goal}
    assert len(to_goal) == 16


def test_answers_draw_themselves():
    tiles = fewest.load("tiles:2x2")
    solution = tiles.solve("1 2 0 3")
    for drawn in [solution, solution.states[1], tiles.state(), tiles.census(), tiles.solve("2 1 3 0")]:
        assert drawn._repr_svg_().startswith("<svg")
    assert solution.states[-1] == tiles.state()


def test_an_exception_in_a_callback_comes_through_unchanged():
    mine = KeyError("mine")

    def fail(*_):
        raise mine

    class Touchy:
        __hash__ = lambda _: 0  # noqa: E731
        __eq__ = fail

    for search in [
        lambda: fewest.bfs(0, fail, bool),
        lambda: fewest.bfs(0, lambda n: [n + 1, n + 2], lambda n: n > 50_000 and fail()),
        lambda: fewest.bfs(Touchy(), lambda _: [Touchy()], lambda _: False),
        lambda: fewest.load("hanoi:4,20").census(progress=fail),
    ]:
        with pytest.raises(KeyError) as raised:
            search()
        assert raised.value is mine


def test_a_search_releases_the_interpreter_and_stops_on_ctrl_c():
    has_begun = threading.Event()
    interrupter = threading.Thread(target=lambda: has_begun.wait() and os.kill(os.getpid(), signal.SIGINT))
    interrupter.start()
    with pytest.raises(KeyboardInterrupt):
        fewest.load("hanoi:4,20").census(progress=lambda *_: has_begun.set())
    interrupter.join()


@pytest.mark.parametrize(
    ("spec", "options"),
    [("tiles:2x3", {}), ("jugs:3,5", {"goal": 4}), ("burnt-pancake:4", {}), ("hanoi:3,3", {}), ("lrx:5", {})],
)
def test_a_kept_puzzle_answers_as_a_new_one_does(spec, options):
    kept = fewest.load(spec, **options)
    unsolvable = ["2 1 3 4 5 0"] if spec.startswith("tiles") else []
    for start in [*kept.scramble(6, seed=1), *unsolvable, None, *kept.scramble(2, seed=2)]:
        old, new = kept.solve(start), fewest.load(spec, **options).solve(start)
        assert (old.json, str(old), old._repr_svg_()) == (new.json, str(new), new._repr_svg_())
        assert not old or kept.verify(start, solution=old.moves).status == "shortest"


def test_a_change_to_a_file_is_seen(tmp_path):
    file = tmp_path / "roads.txt"
    roads = fewest.load(f"graph:{file}", goal="c")
    for text, length in [("a b\nb c\n", 2), ("a b\nb c\na c\n", 1)]:
        file.write_text(text)
        assert roads.solve("a").length == length


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"depth": 3}, "no keyword `depth`"),
        ({"slack": 1}, "need `count`"),
        ({"threads": 0}, "from 1 to 1024"),
        ({"max_depth": True}, "give a whole number"),
        ({"start": "AAB", "starts": ["ABB"]}, "`starts` cannot be used with `start`"),
    ],
)
def test_bad_keywords_are_refused(keywords, words):
    with pytest.raises(fewest.InputError, match=words):
        fewest.load("hanoi:3,3").solve(**keywords)


def test_the_keywords_of_load_hold_where_they_apply(tmp_path):
    tiles = fewest.load("tiles:2x2", max_depth=1)
    assert (tiles.census().total, tiles.distances(["1 2 0 3"]).tolist()) == (3, [1])
    with pytest.raises(fewest.InputError, match="gaol"):
        fewest.load("jugs:3,5", gaol=4)

    file = tmp_path / "count.toml"
    file.write_text(
        'version = 1\nkind = "rules"\ngoal = "n == top"\nconstants = { top = 9, step = 1 }\n'
        'variables = { n = { values = "0 to 9", start = 0 } }\n[[moves]]\nname = "on"\ndo = "n += step"\n'
    )
    counter = fewest.load(file, set={"top": 6})
    assert [counter.solve().length, counter.solve(set={"step": 2}).length] == [6, 3]
    with pytest.raises(fewest.InputError, match="a dict"):
        counter.solve(set="step=2")


@pytest.mark.parametrize(
    ("question", "words"),
    [
        (lambda: fewest.load("jugs:3,5").solve(), "add `goal=4`"),
        (lambda: fewest.load("jugs:3,5").solve(goal="x"), "--> `goal`, line 1"),
        (lambda: fewest.load("jugs").solve(), 'fewest.load\\("jugs:3,5"\\)'),
        (lambda: fewest.load("lrx:4").census(distances=True, deepest=1), "cannot be used with `deepest`"),
        (lambda: fewest.load("lrx:4").solve(moves="Q"), "--> `moves`"),
        (lambda: fewest.load("lrx:4").solve(walls="#"), "`walls` are for mazes"),
        (lambda: fewest.load("lrx:4").verify(solution="Q"), "--> `solution`"),
        (
            lambda: fewest.load("lrx:4").solve(starts=[[1, 2, 3, 4], [1, 2]]),
            r"`starts\[1\]`, \[1, 2\], is no state",
        ),
        (lambda: fewest.permutations([[1, 0]]).solve(goal=[0, 0]), "`goal`"),
        (lambda: fewest.permutations({"1,0": [1, 0]}).census(moves=["0,1"]), "the choices are '1,0'"),
    ],
)
def test_errors_speak_of_keywords_and_arguments(question, words):
    with pytest.raises(fewest.InputError, match=words) as raised:
        question()
    assert not re.search(r"--[a-z]|START|PUZZLE|\.toml", str(raised.value))
