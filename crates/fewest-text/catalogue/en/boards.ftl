## Mazes

maze-row-count = the number of rows
maze-column-count = the number of columns
maze-a-row = a row
maze-a-column = a column
maze-row-and-column = the row and column
maze-cell-is-wall = this cell is a wall
maze-cells-count-from-1 = rows and columns count from 1 at the top left; --walls names the characters that are walls
    .page = rows and columns count from 1 at the top left; “Walls” names the characters that are walls
    .python = rows and columns count from 1 at the top left; `walls` names the characters that are walls
maze-no-goal = the maze has no goal
maze-give-goal = mark a cell `t`, or add `--goal ROW,COLUMN`
    .page = mark a cell `t`, or type ROW,COLUMN under “Goal”
    .python = mark a cell `t`, or add `goal="ROW,COLUMN"`
maze-walls-need-text = --walls is for mazes that are text
    .page = “Walls” is for mazes that are text
    .python = `walls` is for mazes that are text
maze-start-mark = start `{ $mark }`
maze-mark-start = mark one cell `s`, or give START as ROW,COLUMN
    .page = mark one cell `s`, or type ROW,COLUMN under “Start”
    .python = mark one cell `s`, or give `start="ROW,COLUMN"`
maze-cell-advice = to name other walls, use --walls
    .page = if the walls are other characters, type those under “Walls”
    .python = to name other walls, use `walls`
maze-decimal-cells = these cells have a decimal point
maze-save-as-integers = save them as whole numbers, 0 and 1
maze-side = the side
maze-three-sizes = three sizes make a maze with floors
maze-one-floor = fewest reads one floor
maze-extra-row = this follows the last row of the stated size
maze-size-unlike-stated = the maze is { $rows } × { $cols }, but its stated size is { $height } × { $width }
maze-correct-size = correct the size
maze-empty-row = the cells of this row are empty
maze-fill-row = fill them in, or remove the line
maze-empty-cell = this cell is empty
maze-fill-cell = write `.` or 0 for an open cell
maze-lists-too-deep = lists of lists of lists make a maze with floors
maze-stray-bracket = this bracket closes nothing
maze-remove-bracket = remove it
maze-outside-brackets = this is outside the brackets of any row
maze-bracket-each-row = put each row in brackets
maze-unclosed-bracket = this bracket is not closed
maze-close-bracket = close it
maze-equal-blocks = empty lines cut the rows into { $count } equal blocks, as floors or several mazes
maze-remove-empty-lines = fewest reads one floor; if this is one, remove the empty lines
maze-unclear-spaces = it is not clear which spaces are cells and which are gaps
maze-write-dots = write `.` for each open cell
maze-short-row = this row is shorter than another, and no wall around the maze shows where it ends
maze-same-width-or-dots = give every row the same width, or write `.` for each open cell

## Mazes in .map files

maze-map-no-start = a .map file has no start
maze-give-start = give START as ROW,COLUMN
    .page = type ROW,COLUMN under “Start”
    .python = give `start="ROW,COLUMN"`
maze-map-keyword = `map`
maze-map-key = key
maze-height = the height
maze-width = the width
maze-map-before-size = `map` comes before the size
maze-move-map-down = move it down
maze-last-row = the last row of the stated size
maze-other-walls = --walls names others
    .page = “Walls” names others
    .python = `walls` names others

## Mazes in pictures

png-unreadable = { $name } is not a readable PNG: { $cause }
png-save-again = save it again
png-too-large = { $name } claims to be { $cols } × { $rows } pixels, past the limit of { $most } a side
png-one-pixel-a-cell = draw one pixel for each cell
png-interlaced-too-large = { $name } claims to be { $cols } × { $rows } pixels, past the limit of { $most } for an interlaced picture
png-save-uninterlaced = save it without interlacing
png-too-short = { $name } claims to be { $cols } × { $rows } pixels, but is too short to hold them
png-rows-missing = { $name } claims to be { $cols } × { $rows } pixels, but has fewer rows
png-no-start = { $name } has no gap in its top row to start from
png-give-start = make one pixel of that row light, or give START as ROW,COLUMN
    .page = make one pixel of that row light
    .python = make one pixel of that row light, or give `start="ROW,COLUMN"`
png-is-not-text = { $name } is a picture
png-only-for-mazes = only `maze:` reads pictures

## Falling stones

stones-start-mark = start `U`
stones-goal-mark = goal `A`
stones-turn = the turn
stones-row-column-turn = the row, column and turn
stones-cell-has-stone = there is a stone on this cell
stones-cells-count-from-1 = rows and columns count from 1 at the top left

## Sliding blocks

blocks-legend = write `.` for an empty cell, `#` for a wall, and a letter for a block
blocks-too-many-cells = the board is past the limit of { $most } cells
blocks-too-many-pieces = the board is past the limit of { $most } pieces
blocks-empty-board = the board is empty
blocks-draw-board = draw it, a row on each line
blocks-row-unlike-first = this row has { COUNTED($cells, "cell") }, but the first has { $cols }
blocks-give-same-width = give every row the same width, with `.` for an empty cell
blocks-doubtful-cell = { $found } could be a block, a wall or an empty cell
blocks-full-board = the board that begins here has no empty cell
blocks-no-goal = the file has no goal
blocks-draw-goal = after an empty line, draw the board again with only the pieces that matter, where they must end
blocks-goal-size = the goal is not { $rows } × { $cols }, as the start is
blocks-draw-whole-board = draw the whole board, with `.` where anything may be
blocks-empty-goal = the goal shows no piece
blocks-draw-goal-pieces = draw the pieces that matter where they must end
blocks-goal-piece-absent = the goal's piece { $letter } is not in the start
blocks-goal-piece-reshaped = the goal's piece { $letter } has another shape in the start
blocks-goal-piece-on-wall = the goal's piece { $letter } lies on a wall
blocks-correct-drawing = correct the drawing
blocks-unlike-start = this board does not have the same walls and pieces as the start

## Rush Hour

rush-hour-legend = use `o` or `.` for empty, `x` for a wall, and a capital for each car
rush-hour-not-square = the board has { COUNTED($cells, "cell") }, which make no square
rush-hour-usual-size = a 6 × 6 board has 36
rush-hour-misshapen-car = car { $letter } is not two or more cells in a row or a column
rush-hour-letter-each-car = give each car its own letter
rush-hour-goal-is-car = the goal of Rush Hour is the letter of a car that lies in a row
rush-hour-other-goals = for other goals use blocks:FILE
rush-hour-unclear-red-car = it is not clear which car of this board is the red one
rush-hour-no-red-car = the board has no red car
rush-hour-mark-red-car = write the car that must get out as `AA` or `XX`, in the row of the exit; or name it, as in `--goal R`
    .page = write the car that must get out as `AA` or `XX`, in the row of the exit; or type its letter under “Goal”
    .python = write the car that must get out as `AA` or `XX`, in the row of the exit; or name it, as in `goal="R"`
rush-hour-one-red-car = Rush Hour has one red car

## Sokoban

sokoban-no-player = this level has no player
sokoban-draw-player = draw one `@`; an empty line or a note ends a level
sokoban-second-player = this is a second player
sokoban-separate-levels = put an empty line between levels
sokoban-boxes-unlike-targets =
    this level has { $boxes ->
        [1] 1 box
       *[other] { $boxes } boxes
    } but { COUNTED($targets, "target") }
sokoban-target-each-box = draw a `.` for each `$`; `*` is a box on a target, and `+` the player on one
sokoban-not-a-square = { $found } is no square of a Sokoban level
sokoban-tab = a tab is no square of a Sokoban level
sokoban-legend = use `#`, `@`, `+`, `$`, `*`, `.` and spaces; begin a note with `;`
sokoban-too-large = the level is past the limit of { $most } squares a side
sokoban-open-wall = the player can walk out of the level here
sokoban-close-wall = close the wall; an empty line or a note ends a level
sokoban-unlike-level = this board has other walls or targets than the level
sokoban-fixed-goal = the goal of Sokoban is always every box on a target
sokoban-move-targets = move the targets instead
sokoban-not-a-step = { $found } is no step
sokoban-write-lurd = write a solution in `l`, `u`, `r` and `d`
sokoban-not-xml = this is not XML
sokoban-close-tags = close each tag, as in `<L>#@$.#</L>`

## Sokoban's run lengths

sokoban-run-length = a run length
sokoban-empty-run = nothing follows this run length
sokoban-run-example = write `3#` for `###`
sokoban-groups-too-deep = brackets are nested past the limit of { $most }
sokoban-stray-bracket = this `)` closes no group
sokoban-group-example = write `2(#-)` for `#-#-`
sokoban-runs-too-long = this goes past the limit of { $most } characters
sokoban-unclosed-bracket = a `(` is not closed
sokoban-close-bracket = add `)`

## Sliding tiles

tiles-row-count = the number of rows
tiles-column-count = the number of columns
tiles-last-cell = the last of the board's { $cells } cells
tiles-size-unlike-puzzle = this gives the size as { $height } × { $width }, but the puzzle is { $rows } × { $cols }
tiles-correct-size = correct one of them

## Towers of Hanoi, whose pegs are the digits of a state and whose discs own them

hanoi-peg = peg
hanoi-disc = disc
hanoi-example = smallest disc first, as in `AABC`
hanoi-number-of = the number of { $noun }s
hanoi-wrong-count = expected a { $digit } for each of { COUNTED($count, $owner) }, found { $found }
hanoi-name-each = name each { $owner }'s { $digit }, { $example }
hanoi-a-digit = a { $digit }

## Jugs

jugs-capacity = a jug's capacity
jugs-wrong-count = there must be from 1 to { $most } jugs
jugs-amount = amount
jugs-an-amount = an amount
jugs-litres-in = the litres in jug { $jug }
jugs-no-goal = jugs have no goal of their own
jugs-give-goal = add `--goal 4` for 4 litres in any jug, or `--goal _,4` for 4 in the second
    .page = under “Goal”, type `4` for 4 litres in any jug, or `_,4` for 4 in the second
    .python = add `goal=4` for 4 litres in any jug, or `goal="_,4"` for 4 in the second
jugs-wrong-amounts = expected from 1 to { $jugs } amounts
jugs-give-amounts = give one amount for any jug, or one for each with `_` for any amount

## Files of many starts

pack-no-starts = there are no starts
pack-draw-level = draw a level
pack-write-starts = write one start on each line
pack-several-starts = this line holds several starts
pack-one-a-line = write one on each line
pack-two-pars = level { $level } has two pars
pack-place-pars = write all pars before their levels, or all after them
pack-with-level = with level { $level }, { $cause }
pack-no-par = level { $level } has no par
pack-write-par = write `; par 12` above a drawing, or after a start on its line

## The choice of a puzzle, and its options

setup-puzzle = puzzle
setup-written-as = this puzzle is written `{ $form }`
setup-example = for example: fewest { $example }
    .python = for example: fewest.load("{ $puzzle }")
setup-unknown-file-kind = { $file } is not a kind of file that fewest knows
setup-file-kinds = a puzzle file ends in .toml, .tws, .def, .json or .gap; put maze:, sokoban:, stones:, blocks: or graph: before any other
    .page = type or paste its text under “Puzzle file”
setup-one-metric = this puzzle has only one way to count moves
setup-omit-metric = leave out --metric
    .page = leave “Metric” empty
    .python = leave out `metric`
setup-set-for-rules = --set is for the constants of a rules file
    .page = “Constants” is for a rules file
    .python = `set` is for the constants of a rules file
setup-for-graphs = --directed, --first-line and --columns are for graphs only
    .page = “Directed”, “First line” and “Further columns” are for graphs only
    .python = `directed`, `first_line` and `columns` are for graphs only
setup-for-permutations = --adjust is for puzzles whose moves are written as permutations
    .python = `adjust` is for puzzles whose moves are written as permutations
setup-for-mazes = { $option } is for mazes only
    .page = “Diagonal steps” and “Walls” are for mazes only
    .python = `diagonal` and `walls` are for mazes only
setup-no-levels = this puzzle has no levels
setup-omit-level = leave out --level, or add --starts
    .page = leave “Level” empty
    .python = leave out `level`, or add `starts`
setup-metrics-clash = the scramble file asks for { $stated }, but --metric for { $chosen }
    .page = the scramble file asks for { $stated }, but “Metric” for { $chosen }
    .python = the scramble file asks for { $stated }, but `metric` for { $chosen }
setup-remove-one-metric = remove one of them
setup-unknown-metric = this puzzle has no metric { $name }
setup-no-file = the puzzle's file was not given
