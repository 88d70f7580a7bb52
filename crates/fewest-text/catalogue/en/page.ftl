# The page fills these in itself, so they hold only text, variables and AMOUNT.

## The gallery, the heading and notices

page-other-language = 中文
page-theme = Light / dark
page-welcome = See how a breadth-first search finds the shortest way
page-invitation = Pick a puzzle. Watch it searched, play it with hints, or look at the map of all its states.
page-classics = The ten classic problems
page-more = More puzzles
page-files = Puzzle files
page-own = Your own
page-resume = Go on with your work
page-edit = Edit
page-watch = Watch
page-play = Play
page-map = Map
page-goal-is = Goal: { $goal }
page-goal-like = Goal, for example: { $goal }
page-goal-condition = Goal: any state in which this holds:{" "}
page-or = or
page-no-goal = The search spreads as far as it can, since { $reason }
page-depth-is = Depth limit: { $depth }
page-working = Searching…
page-board = Board
page-loading = Loading…
page-stop = Stop
page-stopped-by-you = You stopped the search.
page-bad-state = The state in this address is not one of the puzzle's, so this is its start.
page-again = Try again
page-and-more = … and { $count } more
page-comma = ,{" "}
page-unreachable = The engine does not answer. If this page came from fewest serve, is that still running? Your work is kept, and the page goes on trying.
page-engine-failed = The engine failed on this question ({ $cause }).
page-too-long = This is past the limit of { $limit } MiB. The fewest command takes larger files.
page-too-large-to-share = This is too large for the address, so it is kept in this tab only.
page-too-large-to-keep = This is too large for the address or the tab to keep, so a reload will lose it.
page-judge-output = The judge's output, for the whole input
page-case-of = Case, of { $cases }
page-show-case = Show that case
page-edited-since = The puzzle shown has been edited, and is no longer a case of that input.
page-undrawn = This case cannot be drawn.

## Edit

page-wall = Wall
page-stone = Stone
page-grass = Grass
page-start = Start
page-goal = Goal
page-erase = Erase
page-clear = Clear
page-shuffle = Shuffle
page-rows = Rows
page-columns = Columns
page-months = Months
page-jug = Jug { $letter }
page-diagonal = Diagonal steps
page-puzzle = Puzzle
page-level = Level
page-metric = Metric
page-file-text = Puzzle file
page-load-file = Load a puzzle file
page-paste = Paste contest input
page-problem = Problem
page-input = Input
page-open = Open
page-show-error = Go to line { $line }
page-draw-help = Click or drag to draw. With the keyboard: arrows, then Space.
page-drag-help = Drag a piece onto another to swap them. With the keyboard: arrows, and Space on each.
page-state-count = States: { $count }.
page-redo = Redo
page-straighten = Turn diagonal steps off
page-unlimit = Remove the depth limit
page-out-of-range = Not applied: give a whole number from { $min } to { $max }.
page-read-as = Read as { $kind }; put maze:, stones:, sokoban:, blocks: or graph: before the name to choose.

## Watch

page-run = Run
page-pause = Pause
page-back = Back
page-step = Step
page-next-line = Next line
page-speed = Lines a second
page-next-layer = Next layer
page-to-end = Skip to the end
page-progress = Step of the search
page-one-end = From one end: { AMOUNT($count, "state") }
page-both-ends = From both ends: { AMOUNT($count, "state") }
page-only-one-end = This puzzle is searched from one end: its moves cannot be undone, or its goals cannot be listed.
page-layer = Layer
page-reached = Reached
page-queue = Queue
page-queue-front = Queue, front first ({ $count })
page-start-queue = The start's queue ({ $count })
page-goal-queue = The goal's queue ({ $count })
page-tree = Search tree
page-tree-help = Each state shows its distance. A move that is struck out led to a state already reached.
page-branch-only = The tree is now too large to draw. This is the branch being expanded.
page-step-back = a step back
page-expanding = Expanding
page-ready = The start is in the queue.
page-did-take = Take the state at the front of the queue. Its distance is { $distance }.
page-did-try = Try the move { $move }.
page-did-try-back = Try a step back from the goal.
page-did-meet = The other end has reached that state: the two meet.
page-did-not-meet = The other end has not reached that state.
page-was-reached = That state was reached already, so it is skipped.
page-is-new = That state is new.
page-did-mark = Mark it with the distance { $distance }.
page-did-append = Append it to the queue.
page-did-test-goal = Is it a goal?
page-expanded = Every move from this state has been tried. New states: { $count }
page-solved-in = Solved. The fewest moves: { $length }
page-unsolvable = Unsolvable: { $reason }.
page-explored = Every state has been reached. The last layer: { $depth }
page-none-within = No solution lies within the depth limit of { $depth }.
page-at-depth-limit = Stopped at the depth limit of { $depth }.
page-stopped = Stopped: { $reason }.
page-at-least = {" "}A solution, if there is one, has at least { AMOUNT($length, "move") }.
page-replay-ends = The replay ends here, after { AMOUNT($count, "state") }; the engine searched on without it.
page-sum = The ends meet: { $near } from the start + 1 + { $far } from the goal = { AMOUNT($length, "move") }.
page-first-moves = These are the first { $count } of its { AMOUNT($length, "move") }.

## Play

page-to-go = Moves to the goal: { $distance }
page-measuring = Moves to the goal: searching…
page-dead-end = ✕ Dead end: { $reason }
page-take-hint = Make that move
page-no-moves = No move is legal here.
page-arrived = Solved!
page-explore = Explore freely
page-hint = Hint
page-undo = Undo
page-restart = Restart
page-made = Moves made
page-fewest = Fewest possible
page-fewest-here = Fewest from where you began
page-moves = Moves
page-help-press = Click a cell to make its move.
page-help-drag = Drag a piece to where it should go.
page-help-pour = To pour, drag one jug onto another, or click the one and then the other.
page-help-taps = + fills a jug, and − empties it.
page-help-pile = Click a pancake to flip it and all above it.
page-help-pegs = Drag from one peg to another, or click the one and then the other.
page-help-node = Click a neighbouring node.
page-help-row = Click a row to change it.
page-help-cross = Click who should cross, or drag them to the other bank.
page-help-board = Click once for each passenger, and then the other bank.
page-keys = Keys: { $keys }.
page-key-arrows = arrows
page-key-numbers = { $numbers } for the moves
page-key-hint = H for a hint
page-key-undo = Z to undo

## Map

page-states = States
page-from-start = From the start
page-to-goal = To the goal
page-play-here = Play from here
page-zoom-in = Zoom in
page-zoom-out = Zoom out
page-fit = Show all
page-state = State
page-shortest = Shortest paths
page-dead = Dead end
page-unknown = Not known
page-graph = Map of the states
page-map-help = Each column is a layer. Click a state, or use the arrows, to stand on it. Drag and scroll to move about.
page-too-many = The map shows up to { AMOUNT($most, "state") } that it can find in time. Here is how many lie in each layer.
