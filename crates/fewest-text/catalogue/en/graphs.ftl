## Any graph

graph-noun-node = node
graph-a-node-name = the name of a node
graph-expected-node-name = expected the name of a node
graph-no-nodes = the graph has no nodes
graph-no-goal = the graph has no goal
graph-name-goal = name a node with --goal
    .page = type the name of a node under “Goal”
    .python = name a node with `goal`
graph-too-many-lone-nodes = the graph is past the limit of { $most } nodes with no edge
graph-too-many-edges = the graph is past the limit of { $most } edges
graph-edge-needs-two-nodes = an edge needs two nodes
graph-edge-on-each-line = write an edge on each line, as in `a b`
graph-quote-not-closed = this quote is not closed
graph-file-says-undirected = this file says that its graph is not directed
graph-leave-out-directed = leave out --directed
    .page = turn “Directed” off
    .python = leave out `directed`
graph-possible-weight = this could be a weight, and every edge counts as one move
graph-ignore-weight = use `--columns ignored` to search without it
    .page = set “Further columns” to “ignored” to search without it
    .python = use `columns="ignored"` to search without it
graph-adjacency-matrix = this looks like an adjacency matrix

## Formats that are not read

graph-foreign-format = this looks like a file in { $name } format, which fewest does not read
graph-two-sided-konect = this looks like a file in bipartite KONECT format, which fewest does not read
graph-convert-it = convert it: `{ $command }`
graph-export-as-csv = export its edges as CSV

## DIMACS and Matrix Market

graph-a-node = a node
graph-a-count = a count
graph-wrong-edge-count = this line counts { $stated } edges, but { $found } follow
graph-correct-edge-count = correct the count, or keep only the edges below it
graph-dimacs-unknown-letter = { $letter } begins no line of a DIMACS graph
graph-dimacs-letters = an arc begins with `a`, an edge with `e`, and a comment with `c`
graph-matrix-lacks-symmetry = this line does not say whether the edges are directed
graph-matrix-state-symmetry = end it with `general` if they are, or with `symmetric`
graph-matrix-expected-size = expected the numbers of rows, columns and entries
graph-matrix-not-square = this matrix is not square, so its rows and columns are different nodes

## DOT

graph-dot-sign = { $sign }
graph-dot-a-name = a name
graph-dot-quoted-text = text in quotes
graph-dot-ends-early = expected { $what }, found the end
graph-dot-quote-name = a name with signs or spaces goes in double quotes
graph-dot-bracket-not-closed = this `<` is not closed
graph-dot-after-end = this follows the end of the graph
graph-dot-keep-one = keep one graph in a file
graph-dot-too-deep = subgraphs are nested past the limit of { $most }
graph-dot-operators = a `digraph` has `->`, and a `graph` has `--`

## JSON

graph-not-json = this is not JSON
graph-json-forms = write it as in `{"{"}"a": ["b", "c"], "b": []{"}"}`; in Python, `json.dumps` does that
graph-json-a-list = a list
graph-json-an-object = an object
graph-json-a-boolean = `true` or `false`
graph-json-table = this looks like a table, and no list of neighbours
graph-json-write-records = write it as CSV, or with `orient='records'`
graph-json-list-for-each-node = this needs one list for each of the `nodes`
graph-json-unknown-end = this edge has an end that is not among the `nodes`
graph-json-name-ends-by-id = name its ends as the `id` of each node does
graph-json-no-weight = this is no weight, so the keys around it are no neighbours
graph-json-name-ends = call them `source` and `target`
graph-json-neither-form = these lists are neither edges nor the neighbours of nodes that count from 0
graph-json-name-each-node = name each node, as in `{"{"}"1": [2, 3]{"}"}`
graph-json-edges-or-neighbours = each of these lists could be an edge, or a node's neighbours
graph-json-say-columns = use `--columns ignored` for edges, or `--columns neighbours`
    .page = set “Further columns” to “ignored” for edges, or else to “neighbours”
    .python = use `columns="ignored"` for edges, or `columns="neighbours"`

## The first lines of a list

graph-heading-or-edge = this first line could be a heading, or an edge
graph-counts-or-edge = this first line could count the nodes and edges, or be part of the graph
graph-say-first-line = say which with `--first-line header` or `--first-line data`
    .page = say which: set “First line” to “header” or “data”
    .python = say which with `first_line="header"` or `first_line="data"`
graph-comment-out-lines-above = put `# ` before the lines above it, and then say which with `--first-line`
    .page = put `# ` before the lines above it, and then say which under “First line”
    .python = put `# ` before the lines above it, and then say which with `first_line`
graph-count-of-cases = this first line could count the cases of a contest's input
graph-keep-one-case = keep only one case, without this line; or say `--first-line data`
    .page = keep only one case, without this line; or set “First line” to “data”
    .python = keep only one case, without this line; or say `first_line="data"`
graph-edge-above-heading = this could be an edge, but it stands above the heading
graph-move-below-heading = move it down, or put `# ` before it

## The columns of a list

graph-unknown-ends = it is not clear which columns hold the ends of the edges
graph-head-the-ends = call them `source` and `target`, in a heading above the first row
graph-index-or-node = this column could be an index, and no node
graph-head-each-column = give each column a heading, as in `id,source,target`
graph-weight-or-neighbour = { $cell } could be a weight or a neighbour
graph-say-columns = every edge counts as one move: use `--columns ignored`; for an adjacency list, `--columns neighbours`; a name with spaces goes in double quotes
    .page = every edge counts as one move: set “Further columns” to “ignored”, or to “neighbours” for an adjacency list; a name with spaces goes in double quotes
    .python = every edge counts as one move: use `columns="ignored"`; for an adjacency list, `columns="neighbours"`; a name with spaces goes in double quotes
graph-list-only-names = list only the names of the neighbours
graph-unknown-direction = this does not say whether the edge is directed
graph-state-direction = write `Directed` or `Undirected`, or use `--columns ignored`
    .page = write `Directed` or `Undirected`, or set “Further columns” to “ignored”
    .python = write `Directed` or `Undirected`, or use `columns="ignored"`

## The names in a list

graph-doubtful-colon = this colon could be part of a name, or part a node from its neighbours
graph-say-what-lines-are = use `--columns ignored` if each line is an edge, or `--columns neighbours`
    .page = set “Further columns” to “ignored” if each line is an edge, or else to “neighbours”
    .python = use `columns="ignored"` if each line is an edge, or `columns="neighbours"`
graph-name-or-edge = this could be one name or an edge
graph-part-names-alike = part the names as the other lines do, or put a name in double quotes
graph-names-or-edges = each of these lines could be one name or an edge
graph-not-a-name = { $found } is no name, so this is no list of edges
graph-edge-on-each-line-or-quote = write an edge on each line, as in `a b`; a name with signs or spaces goes in double quotes
graph-arrow-needs-names = an arrow needs one name on each side
graph-arrow-on-each-line = write an edge on each line, as in `a -> b`
graph-two-separators = this line has two kinds of separator
graph-quote-names-or-say-neighbours = put names in double quotes; for a node and its neighbours, use `--columns neighbours`
    .page = put names in double quotes; for a node and its neighbours, set “Further columns” to “neighbours”
    .python = put names in double quotes; for a node and its neighbours, use `columns="neighbours"`
graph-name-or-comment = this could be a name, or begin a comment
graph-quote-name-or-space-comment = put a name in double quotes, or a space after the mark of a comment
graph-name-or-placeholder = { $name } could be a name, or stand for no node
graph-quote-name-or-leave-empty = put a name in double quotes; for no node, write nothing
graph-written-two-ways = { $name } is also written without `.0`
graph-write-one-way = write a node in one way; if they are two, put this one in double quotes
graph-node-or-remark = this could be a node, or begin a remark
graph-comment-out-remark = put `# ` before a remark; write a node's edges as the other lines do
