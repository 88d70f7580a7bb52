## Titles

title-rush-hour = Rush Hour, { $rows } × { $cols }
title-blocks = Sliding blocks, { $rows } × { $cols }
title-tiles = Sliding tiles, { $rows } × { $cols }
title-stones = Falling stones, { $rows } × { $cols }
title-maze = Maze, { $rows } × { $cols }
title-loopover = Loopover, { $rows } × { $cols }
title-magic-board = Magic board
title-pancakes = { $pieces } pancakes
title-burnt-pancakes = { $pieces } burnt pancakes
title-lrx = LRX, { $pieces } pieces
title-top-spin = Top Spin, { $pieces } pieces
title-hanoi = Towers of Hanoi, { COUNTED($pegs, "peg") } and { COUNTED($discs, "disc") }
title-graph = Graph of { COUNTED($nodes, "node") }
title-directed-graph = Directed graph of { COUNTED($nodes, "node") }
title-sokoban = Sokoban
title-sokoban-level = Sokoban: { $title }
title-jugs = Jugs of { $capacities } litres, with a tap and a drain
title-jugs-pouring = Jugs of { $capacities } litres, pouring only

## Goals

aim-in-any-jug = { $amount } in any jug
aim-in-jug = { $amount } in { $jug }
aim-maze = reach a green square
aim-stones = reach a green square, and dodge the stones
aim-node = reach the node { $nodes }
aim-rush-hour = drive the red car to the exit
aim-sokoban = every box on a target

## Moves. In English, each is what the command prints and reads.

move-up = U
move-down = D
move-left = L
move-right = R
move-up-left = UL
move-up-right = UR
move-down-left = DL
move-down-right = DR
move-wait = wait
move-walk-up = u
move-walk-down = d
move-walk-left = l
move-walk-right = r
move-push-box = { $row },{ $col } { $way }
move-slide = { $letter }:{ $legs }
move-slide-leg = { $way }{ $cells }
move-slide-legs = { $first }{ $second }
move-fill = fill { $jug }
move-empty = empty { $jug }
move-pour = pour { $from } { $to }
move-flip = flip{ $count }

## Why there is no solution

unsolvable-jug-too-small = { $amount } litres do not fit in a jug of { $room }
unsolvable-jug-multiples = every amount is a multiple of { $unit }, and { $amount } is not
unsolvable-odd-swaps = parity: each move is one swap and one step of the blank, but the goal is an odd number of swaps away and the blank an even number of steps from home
unsolvable-even-swaps = parity: each move is one swap and one step of the blank, but the goal is an even number of swaps away and the blank an odd number of steps from home
unsolvable-slot = the goal wants a piece in a slot that no moves can bring it to
unsolvable-parity = parity: every move is an even number of swaps, but the goal is an odd number away
unsolvable-outside-group = the change from the start to the goal is not in the group that the moves generate
unsolvable-walled-off = walls keep the player from row { $row }, column { $col }
unsolvable-lost-box = the box at row { $row }, column { $col } can never reach a target
