"""Reads an edge list of numbers with python-igraph, and prints the sizes of the layers around node 0."""

import sys
from itertools import pairwise

import igraph

_, firsts, _ = igraph.Graph.Read_Edgelist(sys.argv[1], directed=False).bfs(0)
print(*(end - first for first, end in pairwise(firsts)))
