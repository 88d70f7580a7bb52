## Nouns

permutation-noun-piece = piece
permutation-noun-set = set
permutation-noun-kind = kind
permutation-noun-metric = metric
permutation-a-piece = a piece
permutation-a-slot = a slot
permutation-a-twist = a twist
permutation-team-of-any = `~` marks pieces that may be in any order, and this names none
permutation-name-team = write the piece before it, as in `5~`, or leave it out
permutation-bad-team = a `~` follows the piece, and takes one letter or none
permutation-write-team = write it as in `5~`, `5~a` or `5~a+1`
permutation-team-splits-alike = only some of the pieces { $piece } have this `~`, and they cannot be told apart
permutation-mark-all-alike = mark them all, or none
permutation-only-in-goal = `~` and `+_` say what a goal accepts, and this is a start
permutation-write-as-it-is = write each piece as it lies, or give this as the goal
permutation-adjust-too-many = these moves can be combined in more than { $most } ways
permutation-adjust-fewer = name the turns of one layer, or the rotations, as in `--adjust U` or `--adjust x,y`
    .python = name the turns of one layer, or the rotations, as in `adjust="U"` or `adjust="x,y"`
permutation-adjust-guards = --adjust is not for a puzzle with `Block` or `Illegal`, where those moves may be forbidden
    .python = `adjust` is not for a puzzle with `Block` or `Illegal`, where those moves may be forbidden
permutation-rotation-mends = { $reason }. A rotation would mend that: add `--adjust { $moves }`
    .page = { $reason }. A rotation would mend that, and the fewest command allows one with `--adjust { $moves }`
    .python = { $reason }. A rotation would mend that: add `adjust="{ $moves }"`
permutation-rotation-mends-start = { $reason }. A rotation would mend that: end the start with `{ $moves }`
permutation-repeat-or-move = right after a bracket, this could be a repeat or a move
permutation-write-repeat = write a repeat as in `(R U)3`, or put a space before a move
permutation-one-for-each-slot = give one piece for each slot of the set, and then a `/`
permutation-an-orientation = an orientation
permutation-a-repeat-count = a repeat count
permutation-a-power = a power
permutation-number-of-pieces = the number of pieces
permutation-number-of-pancakes = the number of pancakes
permutation-number-of-orientations = the number of orientations
permutation-number-of-rows = the number of rows
permutation-number-of-columns = the number of columns

## Sequences of moves

permutation-closes-nothing = { $stray } closes nothing
permutation-remove-it = remove it
permutation-bracket-not-closed = this bracket is not closed
permutation-add-bracket = add `{ $closing }`
permutation-too-many-turns = the sequence is past the limit of { $most } turns and brackets
permutation-sequence-too-long = the sequence is past the limit of { $most } moves
permutation-nested-too-deep = moves are nested past the limit of { $most } levels
permutation-space-moves = if these are several moves, put spaces between them
permutation-no-brackets-here = only plain brackets and repeats can be used here
permutation-write-out-moves = write out each move
permutation-move-not-in-use = { $name } is not among the moves in use
permutation-sequence-with-block = a puzzle with `Block` cannot take a sequence as one move
permutation-move-blocked = the move { $name } is blocked here
permutation-block-moves-whole = a move must carry all the pieces of a `Block` or none

## Definitions

permutation-defined-twice = { $name } is defined twice
permutation-move-defined-twice = the move { $name } is defined twice
permutation-rename-one = rename one of them
permutation-rename-not-a-power = a power of another move has that name too: rename this one
permutation-name-not-utf-8 = the name { $name } is not UTF-8
permutation-bad-move-name = { $name } cannot name a move
permutation-move-name-rule = use no spaces, commas, colons or brackets in it
permutation-too-many-pieces = the puzzle is past the limit of { $most } pieces in all, or 16000 pieces × orientations in a set
permutation-too-many-moves = the puzzle is past the limit of { $most } moves
permutation-too-many-moves-for-slots = the puzzle is past the limit of { $most } moves for { $slots } slots
permutation-with-powers = with the powers of { $name }, { $excess }
permutation-use-fewer-moves = use `--metric qtm`, or choose some with --moves
    .page = type `qtm` under “Metric”, or name some under “Only these moves”
    .python = use `metric="qtm"`, or choose some with `moves`
permutation-derived-circle = derived moves refer to each other in a circle through { $name }
permutation-break-circle = write one of them as a permutation

## Positions and goals

permutation-no-such-piece = there is no piece { $piece }
permutation-piece-twice = piece { $piece } appears twice
permutation-piece-too-often = piece { $piece } appears more than { $copies } times
permutation-piece-missing = piece { $piece } is missing
permutation-use-pieces = use the pieces { $pieces }
permutation-start-has-unknown-piece = a puzzle with `Block` or `Illegal` needs to know every piece of a start
permutation-name-open-piece = write `?3` for piece 3 in a slot that the goal leaves open
permutation-illegal-start = the start is illegal: piece { $label } may not be in slot { $slot } of { $set }
permutation-other-numbering = this position does not number its pieces as the start does
permutation-other-pieces = this position does not have the same pieces as the start
permutation-start-lacks-piece = the goal needs piece { $piece } of { $set }, which the start lacks
permutation-give-matching-goal = give a --goal with the same pieces as the start
    .page = give a “Goal” with the same pieces as the start
    .python = give a `goal` with the same pieces as the start
permutation-goal-is-solved = the goal reads as the solved position with some pieces made alike
permutation-give-start = give a START to solve
    .page = type a state to solve under “Start”
    .python = give a `start` to solve
permutation-alike-unclear = it is not clear which pieces of { $set } the goal makes alike
permutation-number-alike-pieces = number each set of alike pieces after one of its members, or give START as a pattern
    .page = number each set of alike pieces after one of its members, or give “Start” as a pattern
    .python = number each set of alike pieces after one of its members, or give `start` as a pattern

## What the files share

permutation-file-lacks-pieces = the file defines no pieces
permutation-file-lacks-moves = the file defines no moves
permutation-check-complete = check that it is complete
permutation-slot-twice = this move is no permutation: { $slot } appears twice
permutation-use-each-slot-once = use each of { $first } to { $last } once
permutation-number-for-each-piece = give one number for each piece
permutation-keep-one = keep one

## Cycles

permutation-expected-cycle = expected a cycle, found { $found }
permutation-cycles-in-brackets = write cycles in brackets, as in `(1,2,3)(4,5)`
permutation-one-cycle-per-slot = write each slot in at most one cycle
permutation-pieces-cannot-turn = these pieces cannot turn; a .toml file allows that with `orientations`

## Puzzle files of permutations

permutation-uneven-rows = { COUNTED($slots, "piece") } do not make rows of { $cols }
permutation-change-columns = change or remove `columns`
permutation-empty-start = the start has no pieces
permutation-list-pieces = list them with spaces between, as in "1 2 3 4"
permutation-bad-piece-name = { $name } cannot name a piece
permutation-piece-name-rule = use a word or a number; `_` is for goals

## GAP

gap-noun-permutation = permutation
gap-a-point = a point
gap-not-implemented = fewest does not implement { $word }
gap-keep-only = keep only `NAME:=(cycles);`, `Gen:=[…];` and `ip:=[…];`, and comment out the rest with `#`
gap-expected-list = expected a list
gap-list-in-brackets = write it in square brackets, and end it with `;`
gap-point-twice = this point is listed twice

## KPuzzle

kpuzzle-a-modulus = a modulus
kpuzzle-not-json = this is not KPuzzle JSON: { $cause }
kpuzzle-field-not-implemented = fewest does not implement the field { $field }
kpuzzle-field-missing = this object has no `{ $name }`
kpuzzle-wrong-length = { $set } has { COUNTED($size, "piece") }, but this list has { $found }
kpuzzle-modulus-not-divisor = { $modulus } does not divide the { $full } orientations
kpuzzle-use-divisor = use 0, or a divisor

## ksolve and twsearch

ksolve-noun-keyword = keyword
ksolve-a-flag = a flag
ksolve-a-number-of-moves = a number of moves
ksolve-not-implemented = fewest does not implement `{ $keyword }`
ksolve-remove-if-unneeded = remove it if the puzzle can do without
ksolve-expected-arguments = expected { COUNTED($count, "argument") }
ksolve-write-set = write `Set NAME PIECES ORIENTATIONS`
ksolve-write-depth = write `{ $keyword } MOVES`
ksolve-move-lacks-name = this move has no name
ksolve-write-move = write `Move NAME`
ksolve-expected-derived = expected a name and moves
ksolve-write-derived = write `{ $keyword } NAME MOVES`
ksolve-expected-illegal = expected a set, a slot and pieces
ksolve-write-illegal = write `Illegal SET SLOT PIECE…`
ksolve-after-solved = `{ $keyword }` comes after the solved position
ksolve-before-solved = `{ $keyword }` comes before the solved position
ksolve-order-of-blocks = write the sets first, then one `Solved` block, then the rest
ksolve-block-never-closed = this block is never closed
ksolve-add-end-after = add a line `End` after it
ksolve-earlier-block-open = the block before this is not closed
ksolve-add-end-before = add a line `End` before it
ksolve-set-twice = this set is given twice in one block
ksolve-set-lacks-numbers = no numbers follow this set
ksolve-add-numbers = add them, or remove the name
ksolve-set-is-complete = this set already has its pieces and orientations
ksolve-remove-line = remove this line
ksolve-wrong-length = { $set } has { COUNTED($size, "piece") }, but this line has { $found }
ksolve-marks-differ = identical pieces differ in `?`
ksolve-mark-all-or-none = mark all of them with `?`, or none
ksolve-no-further-piece = `Solved` has no further piece { $piece }
ksolve-use-solved-pieces = use the same pieces as `Solved`
ksolve-set-lacks-piece = { $set } has no piece { $label }
ksolve-use-solved-number = use a number from `Solved`
ksolve-no-scramble = there is no scramble
ksolve-add-scramble = add a block such as `ScrambleAlg`
ksolve-several-scrambles = there is more than one scramble
ksolve-use-starts = use --starts to solve them all
    .page = keep just one under “Start”
    .python = use `starts` to solve them all
## Generators as arrays

arrays-no-permutation = the generator { $name } must have each number from 0 to { $last } once
arrays-are-not-text = { $name } is given as arrays, and not as text
