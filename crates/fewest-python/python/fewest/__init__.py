"""Shortest solutions, proofs that there are none, and censuses of puzzles.

>>> import fewest
>>> fewest.load("tiles:3x3").solve("1 2 3 4 0 6 7 5 8").moves
['D', 'R']
"""

from fewest._functions import FunctionPuzzle, puzzle, reach
from fewest._graphs import matrices, permutations
from fewest._native import InputError, LimitError, bfs
from fewest._puzzle import Puzzle, load
from fewest._results import Census, Solved, Stopped, Unsolvable, Verdict
from fewest._state import State

__all__ = [
    "Census",
    "FunctionPuzzle",
    "InputError",
    "LimitError",
    "Puzzle",
    "Solved",
    "State",
    "Stopped",
    "Unsolvable",
    "Verdict",
    "bfs",
    "load",
    "matrices",
    "permutations",
    "puzzle",
    "reach",
]
