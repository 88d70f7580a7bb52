## Limits and proofs

limit-depth = the depth limit was reached
limit-time = the time limit was reached
limit-interrupted = the search was interrupted
limit-memory = out of memory: the next step needs { $needed }, and the search may use { $budget }
limit-system-memory = out of memory: the system gives no more
limit-states = the search can hold no more than { AMOUNT($most, "state") }
proof-exhausted = an exhaustive search found no way from the start to a goal
    .page = an exhaustive search found no way to a goal
proof-empty-queue = the queue ran empty
proof-without-rotations = { $proof }. Left out: { $rotations }
rotations-left-out = { $names }, as turns of the whole puzzle; --moves can name them
    .python = { $names }, as turns of the whole puzzle; `moves` can name them
count-about = about { $digits } × 10^{ $power }
count-at-most = at most { $count }

## Pictures

picture-start = start
picture-move = { $number }. { $name }
picture-unsolvable = unsolvable
picture-to-goal = distances to the goal
picture-from-goal = blue: met from the goal, and placed by the distance to it
picture-solved = solved in { AMOUNT($steps, "step") }
picture-after = after { AMOUNT($steps, "step") }
picture-at-least = stopped: at least { AMOUNT($moves, "move") }
picture-stopped = stopped by a limit
picture-states-within = { AMOUNT($states, "state") } within { AMOUNT($moves, "move") }
picture-graph-too-large = the graph is past the limit of { $most } states for a .dot file
picture-draw-first-layers = draw its first layers with `census --max-depth`, or use another kind of picture
    .python = draw its first layers with `census(max_depth=…)`, or use another kind of picture
picture-unknown-ending = the ending of { $name } names no kind of picture
picture-endings = use .svg, .png, .gif, .html or .dot
picture-no-folder = there is no folder { $folder }
picture-create-folder = create it first
picture-over-puzzle = the picture would overwrite the puzzle { $path }
picture-rename = give it another name

## The playground

playground-stopped = stopped: { $limit }
playground-use-command = the fewest command has no such limit
playground-no-question = there is no such question
playground-grid-too-large = the playground shows grids up to the limit of { $most } cells
playground-use-picture = use `fewest solve --picture`
playground-no-case = the input has no case
playground-cannot-shuffle = this puzzle cannot be shuffled: either its start reaches no solvable state, or its states are too many to list
playground-port-unusable = cannot serve on that port: { $cause }
playground-any-port = try `--port 0`

## The command

error = error
warning = warning: { $trouble }
cannot-read = cannot read { $path }: { $cause }
cannot-write = cannot write { $path }: { $cause }
cannot-write-output = cannot write the output: { $cause }
file-too-large = { $path } is larger than the limit of { $most }
par-needs-starts = --par needs levels or starts to read the pars from
    .python = `par` needs levels or starts to read the pars from
add-starts = add --starts
    .python = add `starts`
one-process-only = { $option } runs in one process
run-without-mpirun = run it without mpirun
built-without-mpi = this fewest was built without MPI, so each rank would do the whole census
build-with-mpi = build it with `--features mpi`
mpi-unusable = MPI could not be started
suite-exists = { $path } exists already
suite-elsewhere = name another folder, or remove the old suite
suite-written = Wrote { AMOUNT($count, "test") } to { $folder }
suite-catches = These tests catch each mistake:
suite-by-work = { $tests } (by 100 times the work; the answer may be right)
suite-jointly = at least one of { $tests }
suite-some-orders = { $tests } (only for some ways to write it)
suite-uncaught = No test was found for these. The problem's limits may not let them show:
suite-left-uncaught = No test was chosen for these:
suite-untried = No mistake was tried: every case was too large for a plain search.
suite-try-all-sizes = they may show at other sizes: leave out --size
suite-try-more-tests = there are too few tests for all the inputs that were found: raise --count
check-accepted = accepted
check-jury-wrong = the jury's answer is not right: { $fault }

## Stress tests

stress-testing = testing
stress-shrinking = found a failure; shrinking it
stress-passed = Passed
stress-inputs = { AMOUNT($inputs, "input") }.
stress-inputs-to-limits = { AMOUNT($inputs, "input") }, up to the contest's limits.
stress-repeated = Of the { $seeds } seeds, { $repeated } gave the same input as an earlier one.
stress-stopped = Stopped
stress-stopped-after = after { $passed } of { AMOUNT($inputs, "input") }, which all passed.
stress-largest-untried = The largest were not tried.
stress-give-longer = give it longer with --time-limit, or fewer inputs with --runs
stress-wrong = Wrong answer
stress-crash = Crash
stress-timeout = Time-out
stress-flood = Too much output
stress-still-running = still running after { $time }
stress-more-than = more than { $size }
stress-exit-status = exit status { $code }
stress-last-words = { $how }: { $words }
colon = :{" "}
stress-sentence = { $words }.
stress-cause = Cause
stress-input = Input
stress-right-answer = A right answer
stress-your-answer = Your program's answer
stress-nothing = : nothing
stress-more-lines = … and { AMOUNT($lines, "more line") }
stress-solution = A shortest solution
stress-solution-length = , of { AMOUNT($moves, "move") }
stress-shrunk-from = Shrunk from { $command }.
stress-shrunk-from-counterexample = Shrunk from an input that was made to catch a common mistake.
stress-from-seed = The generator made it from seed { $seed }.
stress-saved = The input is saved as { $name }.
stress-not-saved = The input could not be saved here: { $cause }.
stress-invalid-input = the input from { $command } is not one that the contest would set
stress-our-fault = this is a fault of fewest; another --seed passes it by
stress-cannot-run = cannot run { $program }: { $cause }
stress-no-shell = no shell is used: write ./program for one in this folder, and each argument as its own word
stress-not-executable = make it executable, or name its interpreter, as in `python3 maze.py`

## Stress tests with the user's own generator, reference and checker

outside-bad-command = { $option } names no command, or has a quote that is not closed
outside-word-differs = at word { $number }, expected { $expected }, found { $found }
outside-the-end = the end
outside-same-inputs = the generator printed the same input for every seed
outside-use-the-seed = it gets the seed as its last argument, and must draw its random numbers from that
outside-checker-files = cannot write the checker's files: { $cause }
outside-rejected = the checker rejects it
outside-broken = for seed { $seed }, the { $role } { $how }
outside-mend-first = nothing is known of the program until that is mended
outside-generator = generator
outside-reference = reference
outside-checker = checker
outside-silent = printed nothing
outside-flood = printed too much
outside-failed = failed with { $how }
outside-still-running = was still running after { $time }
outside-rejects-reference = rejects the reference's own answer: { $verdict }
## Where input comes from

standard-input = standard input
