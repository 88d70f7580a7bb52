## Kinds of names

rules-noun-function = function
rules-noun-constant = constant
rules-noun-variable = variable
rules-noun-name = name
rules-noun-parameter = parameter
rules-noun-value = value

## Syntax

rules-ends-early = expected { $what }, found the end
rules-token = `{ $token }`
rules-operator-or-end = an operator or the end
rules-number-or-name = a number or a name
rules-a-name = a name
rules-a-number = a number
rules-compare-with = write `==` to compare
rules-assign-with-equals = write `=` to assign
rules-assign-with = assign with `=`, `+=`, `-=`, `*=`, `&=`, `|=`, `^=`, `<<=` or `>>=`
rules-write-range = write a range as `0 to 3`; it includes both ends
rules-write-range-without-dots = write a range as `1 to 5`; it includes both ends
rules-name-without-quotes = write a name without quotes
rules-list-assignments = put each assignment in quotes of its own, in a list
rules-no-in-operator = to ask whether an array has a value, write `any(list[i] == value for i in list)`
rules-write-any = write `any player where not wall[player]`
rules-expression-too-deep = the expression is nested past the limit of { $most } levels
rules-loops-too-deep = loops are nested past the limit of 8
rules-brace-not-closed = a `{"{"}` is not closed
rules-close-brace = add `{"}"}`

## Names, constants and helpers

rules-not-a-name = { $name } cannot be a name
rules-how-to-name = begin with a letter, go on with letters, digits or `_`, and avoid words such as `to` and `in`
rules-name-taken = the name { $name } is already taken
rules-choose-another-name = choose another
rules-expected-setting = expected `NAME=VALUE`
rules-set-twice = { $name } is set twice
rules-remove-one = remove one
rules-parameter-twice = two parameters are called { $name }
rules-takes-no-loop = { $name } takes no loop
rules-abs-arguments = `abs` takes one number
rules-len-arguments = `len` takes one array
rules-has-arguments = `has` takes the name of a constant list, and an item to look for in it
rules-has-too-wide = the numbers of this list lie too far apart for `has`, which has a limit of { $most } entries
rules-use-any = compare with each, as in `any(list[i] == item for i in list)`
rules-inside-needs-map = `inside` needs a map
rules-add-legend = add a `legend`
rules-inside-arguments = `inside` takes a place, or a row and a column
rules-extreme-of-nothing = `{ $function }` of nothing has no value
rules-argument-count = { $name } takes { COUNTED($wanted, "argument") }, not { $given }
rules-recursive = { $name } is defined by itself
rules-use-loop = use a loop, or `repeat`
rules-helpers-too-deep = with its helpers, this is nested past the limit of { $most } levels

## Expressions and arrays

rules-index-count =
    { $name } takes { $wanted } { $wanted ->
        [one] index
       *[other] indices
    }, not { $given }
rules-index-out-of-bounds = this index goes out of the bounds of { $name }
rules-index-range = indices count from 0, here up to { $last }
rules-is-a-group = { $name } is a group of values
rules-run-through-group = run through it with `for x in { $name }`
rules-undefined-constant = this divides by zero or indexes out of bounds
rules-not-constant = this must be a constant, but it depends on a variable
rules-cannot-run-through = { $name } is no group or array to run through
rules-range-too-large = this range has { $count } values, past the limit of { $most }
rules-narrow-range = narrow it
rules-one-number = one number
rules-array-of = an array of { $size }
rules-not-one-number = this is { $found }, but one number is needed
rules-index-or-aggregate = give it all its indices, or put it in `all`, `any`, `count` or `sum`
rules-uneven-list = this differs in length from the first item of its list
rules-give-same-length = give every row the same length
rules-empty-list = this list is empty
rules-give-one-number = give it at least one number
rules-list-too-long = this list is past the limit of { $most } numbers
rules-sizes-differ = this combines { $first } with { $second }
rules-index-the-larger = arrays must be of one size; index the larger
rules-compares-wholes = { $comparison } compares whole arrays, but what is around it works item by item
rules-by-item-or-whole = item by item, write `{ $left } - { $subtracted } { $operator } 0`; as wholes, `{ $function }({ $as_wholes })`
rules-too-many-operations = the rules are past the limit of { $most } operations, or { $repeated } with repeats
rules-narrow-loops = narrow the ranges of the loops and parameters, or use a whole array, as in `count(wall)`
rules-overflow = this can reach { $value }, past the limit of ±{ $most }
rules-narrow-variables = narrow the ranges of the variables in it

## Interchangeable things

rules-thing-as-number = { $name } is one of some interchangeable things, and no number
rules-how-to-use-thing = use it as the first index of their variables, or compare it with another by `==` or `!=`
rules-things-told-apart = this could tell apart the items of { $name }, which are interchangeable
rules-pick-things-in-loop = pick them only as in `{ $name }[t]`, with `for t in { $name }`
rules-depends-on-order = this could depend on the order of interchangeable things
rules-set-own-variables = in a loop over them, set each one's own variables, or use `sum`, `min` or `max`
rules-not-things = { $name } is no array of things, or is named twice
rules-name-things-once = name each array whose first index picks a thing, once
rules-thing-counts-differ = { $name } has { $count } things, but the variable before it has { $before }
rules-same-things = variables in one inner list describe the same things
rules-thing-too-large = each of these things is past the limit of { $most } bits

## Variables and states

rules-value-of = a value of { $name }
rules-values-are-names = a list of values holds names
rules-range-for-numbers = for numbers, write a range such as "0 to 17"
rules-value-name-taken = the name { $name } already means something else
rules-share-name-in-place = lists that share a name must have it in the same place
rules-empty-range = there are no values in this range
rules-smaller-first = write the smaller number first
rules-variable-lacks-values = a variable needs its values
rules-declare = write `{ $name } = {"{"} values = "0 to 9", start = 0 {"}"}`
rules-declare-with-map = write `{ $name } = {"{"} values = "0 to 9", start = 0 {"}"}`, or "place", "places" or "layer"
rules-kind-needs-map = a { $kind } needs a map
rules-place-has-no-size = a place has no `size`
rules-start-off-map = [{ $place }] is no place on a map of { $size }; rows and columns count from 0
rules-add-legend-and-map = add a `legend` and a `map`
rules-start-from-map = the map gives this variable its start
rules-give-unmarked-value = give only the value of unmarked cells
rules-start-unlike-size = this start is { $start }, but the size is { $size }
rules-start-out-of-range = the start { $stray } is not from { $least } to { $greatest }
rules-change-start-or-values = change `start` or `values`
rules-state-size = a state must have from 1 to the limit of { $most } numbers
rules-change-size = change `size`
rules-value-count = expected { COUNTED($count, "value") }, found { $found }
rules-write-state-as = write a state as in { $example }
rules-problem-state-form = a state of a problem is written `NAME=VALUES`
rules-state-breaks-invariant = this state breaks the puzzle's invariant

## Starts and goals

rules-start-breaks-invariant = the start breaks this invariant
rules-change-start-or-invariant = change one of them
rules-too-many-starts = these starts are past the limit of { $most }, or too hard to list
rules-vary-fewer = let fewer variables vary
rules-no-start = no state meets this condition and the invariant
rules-vary-more = change it, or let more variables vary
rules-puzzle-lacks-goal = the puzzle has no goal
rules-add-goal = add `goal = "…"` near the top of the file, or use --goal
    .page = add `goal = "…"` near the top of the file, or type one under “Goal”
    .python = add `goal = "…"` near the top of the file, or give the keyword `goal`

## Moves

rules-not-a-variable = { $name } is not a variable
rules-only-variables-change = only variables can change
rules-assigned-size-differs = this is { $found }, but { $name } is { $wanted }
rules-move-twice = two moves are called { $name }
rules-rename-move = rename one, or put every parameter in the name, as in "press {"{"}row{"}"} {"{"}column{"}"}"
rules-move-never-defined = this move always indexes out of bounds or divides by zero
rules-check-do = check its `do`; indices count from 0
rules-too-many-moves = the parameters make more moves than the limit of { $most }
rules-narrow-parameters = narrow their ranges
rules-bad-move-name = a move's name must be one line, up to the limit of { $most } bytes
rules-nested-repeat = a `repeat` cannot be within another
rules-merge-repeats = put all its steps in the outer one
rules-bound-out-of-range = a bound must be from 0 to the limit of { $most }

## Legends and maps

rules-a-value = a value
rules-symbol-twice = { $symbol } is in the legend twice
rules-merge-entries = give it one entry, with commas between the names
rules-unknown-symbol = { $symbol } is not in the legend
rules-legend-has = it has { $known }; begin a note with `;`
rules-commas-between-names = put commas between names, as in "box, target"
rules-no-own-map = these rules have no map of their own
rules-give-map = give one as START, or many with --starts
    .page = type one under “Start”
    .python = give one as `start`, or many as `starts`
rules-uneven-rows = this row has { COUNTED($cells, "cell") }, but another has { $width }
rules-give-same-length-or-note = give every row the same length; begin a note with `;`
rules-legend-lacks-name = the legend has no { $name }
rules-give-symbol = give it a character there
rules-not-one-place = this map has { $count } places for { $name }, which takes one
rules-draw-one-place = draw one { $symbols }; an empty line or a note ends a map
rules-map-size = a map must have from 1 to the limit of { $most } cells

## Drawings

rules-empty-drawing = a drawing must have at least one cell
rules-row-and-column-taken = in `cell`, `row` and `column` are the cell being drawn; rename yours
rules-first-row-needs-map = `first_row` numbers the rows of a map that is drawn as it is
rules-first-row-alone = give the file a map, and `[draw]` no other key
rules-unfit-for-banks = { $name } cannot be drawn on two banks
rules-bank-or-counts = each variable must be a bank, or two counts
rules-expected-two-banks = expected the names of two banks

## Problem files

rules-no-input = this file is no problem: `[input]` is missing
rules-add-input = add one; `fewest solve` takes the file as it is
rules-problem-lacks-goal = the problem has no goal
rules-add-goal-or-distances = add `goal`, or `distances` to its `[output]`
rules-map-in-problem = a problem takes its map from its input
rules-move-map-to-sample = put this one into `sample`
rules-expected-truth = expected `true` or `false`
rules-bad-until = `until` needs some words, and cannot go with `counted`
rules-most-cases = the most cases
rules-bad-parts = a case needs some parts, and one `map` just if the file has a `legend`
rules-map-dimensions = a map has rows and columns, and perhaps floors before those
rules-part-out-of-range = { $name } is { $stray }, and not from { $low } to { $high }
rules-part-unlike-required = { $name } is not as the problem requires
rules-part-not-among = { $name } is { $stray }, and not among { $values }
rules-part-lacks-kind = a part needs just one of `values`, `columns`, `length` and `edges`
rules-call-it-map = a map needs none of them, but must be called `map`
rules-caret-is-no-power = `^` is exclusive or, and not a power
rules-write-power = write `10 ** 5`, or the number itself
rules-size-is-one-number = this `size` is one number: how many rows, words or edges there are
rules-or-in-range = `or` gives true or false, and does not join two ranges
rules-list-ranges = list them, as in `[-1, "1 to n"]`
rules-bad-letters = these are not from 1 to { $most } different letters
rules-write-letters = under `[input]`, write `letters = "a to z"`, or the letters themselves
rules-unknown-letter = { $letter } is none of the problem's letters
rules-letters-are = they are { $known }
rules-word-for = a word for { $name }
rules-word-length = { $word } has { COUNTED($found, "letter") }, where { $name } needs { $wanted }
rules-correct-word = correct the word, or the count before it
rules-bad-nodes = the nodes must be one range, of up to the limit of { $most }
rules-no-nodes = { $name } has no nodes
rules-neighbours-arguments = `neighbours` takes the name of a list of edges in the input, and a node
rules-declare-edges = a list of edges is a part with `edges = "1 to n"` and a `size`
rules-neighbours-twice = only one parameter of a move can run through `neighbours`
rules-solution-with-spread = an answer tells either of a solution or of all that can be reached, and this has both
rules-must-reach-needs-spread = `must_reach` needs a `solved` with `farthest`, `reached` or the like
rules-number-for = a number for { $name }
rules-no-sample = this problem has no `sample`
rules-give-case = give one case of its input as START
    .page = type one case of its input under “Start”
    .python = give one case of its input as `start`
rules-the-case = the case
rules-start-is-one-case = START is one case; `fewest judge` takes a whole input
    .page = “Start” is one case of the input
    .python = `start` is one case; the command `fewest judge` takes a whole input
rules-part-size = a map must have a cell, and it or a list may have up to the limit of { $most }
rules-correct-size = correct its size
rules-map-row = row { $row } of the map
rules-row-unlike-map = this row has { COUNTED($cells, "cell") }, but the map has { COUNTED($width, "column") }
rules-correct-row-or-size = correct it, or the size of the map
rules-unknown-placeholder = { $name } cannot be filled in
rules-placeholders = braces may hold `length`, `path`, `states`, `components`, `largest`, `sizes`, `farthest`, `reached`, `case` or a part of the input; and `length + 1` or the like
rules-solved-with-distances = a table of distances has no `solved`
rules-remove-one-of-them = remove one of them
rules-impossible-has-no-path = without a solution there is no length and no path
rules-table-too-large = this table is past the limit of { $most } distances
rules-too-many-entries = this table is past the limit of { $most } entries
rules-too-many-choices = these loops are past the limit of { $most } choices, or of { $named } among listed values
rules-indices-unlike-size = the number of indices is { $given } here, and { $wanted } in the table's `size`
rules-loops-are-no-indices = these names are the table's indices, so each must run through the `map`, an array or a range from 0 or more
rules-step-unlike-table = the number of indices is { $given } in a step, and { $wanted } in the table
rules-list-steps = list the steps, as in `by = [[0, 1], [1, 0]]`
## Moves that are named after the built-in `directions`

rules-up = up
rules-down = down
rules-left = left
rules-right = right
