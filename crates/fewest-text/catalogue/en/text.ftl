## Between the items of a list

separator-items = ,{" "}
separator-comma = ,{" "}
separator-clauses = ;{" "}
separator-or = {" "}or{" "}
separator-comma-or = , or{" "}

## The frame of an error

help = help: { $help }
place = { $source }, line { $line }, column { $column }
    .page = { $source ->
        [PUZZLE] the field “Puzzle”
        [START] the field “Start”
        [GOAL] the field “Goal”
        [LEVEL] the field “Level”
        [MOVES] the field “Only these moves”
        [CONSTANTS] the field “Constants”
        [SHUFFLED] the field “Shuffled to”
        [INPUT] the field “Input”
       *[file] { $source }
    }, line { $line }, column { $column }
another-encoding = this line is in another encoding; save the file as UTF-8
not-utf-8 = this character is not UTF-8
unknown-name = there is no { $kind } { $name }
did-you-mean = did you mean { $name }?
choices = the choices are { $choices }
noun-move = move

## Numbers and items

expected-found = expected { $what }, found { $found }
out-of-range = { $number } is out of range for { $what }
give-a-number = give a whole number from { $least } to { $greatest }
expected-two-numbers = expected two numbers
write-them-as = write them as in `{ $form }`
input-ends-early = the input ends where { $what } should come
add-what-is-missing = add what is missing
noun-tile = tile
an-item = a { $noun }
item-of = { $noun } { $number } of { $count }
found-only-one = expected { COUNTED($count, $noun) }, found only { $only }
separate-them = correct it, or put spaces or commas between them
give-items = give { COUNTED($count, $noun) }, with spaces or commas between them
too-many-items = there are more than { COUNTED($count, $noun) }
remove-extra-items = remove the extra ones, or check the puzzle's size
item-twice = { $noun } { $item } appears twice
use-each-once = use each of { $first } to { $last } once; { $absent } is missing
extra-after = { $extra } follows { $what }
remove-or-correct-size = remove it, or correct the size

## Grids

a-grid = a grid
row-of = row { $row } of { $height }
add-missing-rows = add the missing rows, or correct the size
grid-too-large = the grid is past the limit of { $most } cells a side
row-unlike-stated = row { $row } has { COUNTED($cells, "cell") }, but the stated width is { $width }
row-unlike-first = row { $row } has { COUNTED($cells, "cell") }, but the first row has { $width }
give-same-width = give every row the same width
grid-lacks-mark = the grid that begins here has no { $what }
mark-one-cell = mark one cell so
second-mark = this is a second { $what }
keep-only-one = keep only one
not-a-cell = { $found } is not a cell
cell-is-one-of = a cell is one of { $known }
space-as-cell = write `.` and not a space for an open cell, or use spaces for all of them
grid-may-have-ended = if the grid has ended, correct its size

## Levels and moves

no-level-here = there is no level here
draw-one = draw one
several-levels = there are { $count } levels, and this is the second
pick-a-level = pick one with --level; an empty line or a note ends a level
    .page = type its number under “Level”; an empty line or a note ends a level
    .python = pick one with `level`; an empty line or a note ends a level
no-such-level = there is no level { $level }, only { COUNTED($count, "level") }
levels-count-from-1 = levels count from 1
no-move-named = the list names no move
list-moves-with-commas = list moves with commas between them
sequence-as-move = only a permutation puzzle can take a sequence as one move
comma-after-each-move = put a comma after each move

## Puzzle files

not-toml = this is not TOML: { $cause }
toml-too-deep = it is nested past the limit of 80 levels
toml-line-endings = save the file with LF or CRLF line endings
toml-odd-space = this line has a space that is not a plain one; retype it
toml-curly-quotes = use straight quotes: "
toml-syntax = a line is `key = value`, a `[heading]` or a `# comment`, and text goes in double quotes
toml-text = text
toml-table = a table
one-pair-of-quotes = write it all within one pair of double quotes
put-in-quotes = put it in double quotes
key-missing = `{ $key }` is missing
add-key = add `{ $key } = …`
begin-file-with = begin the file with `{ $key } = { $example }`
stray-key = the key { $key } does not belong here
key-under-heading = `{ $key }` is under a heading
move-key-up = move it up, above the first [heading]
a-version = a version
version-too-new = this fewest reads puzzle files up to version { $version }
install-newer = install a newer fewest
too-many-translations = the translations are past the limit of { $most }
no-aim-to-translate = the file has no `aim` to translate
add-it = add it
toml-wrong-type = expected { $what }, found { $found }
