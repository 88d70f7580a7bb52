"""English peg solitaire, depth first over bit masks. Prints the number of jumps."""

SIDE = 7
HOLES = [(row, col) for row in range(SIDE) for col in range(SIDE) if 2 <= row <= 4 or 2 <= col <= 4]
BITS = {hole: 1 << index for index, hole in enumerate(HOLES)}
MIDDLE = BITS[3, 3]
# The two pegs that a jump takes, and the hole that it fills.
JUMPS = [
    (BITS[row, col] | BITS[row + down, col + right], BITS[row + 2 * down, col + 2 * right])
    for row, col in HOLES
    for down, right in [(-1, 0), (1, 0), (0, -1), (0, 1)]
    if (row + 2 * down, col + 2 * right) in BITS
]


def jumps_to_win(pegs: int, failed: set[int]) -> int | None:
    if pegs == MIDDLE:
        return 0
    for taken, landing in JUMPS:
        if pegs & taken == taken and not pegs & landing:
            after = pegs ^ taken | landing
            if after not in failed and (rest := jumps_to_win(after, failed)) is not None:
                return rest + 1
    failed.add(pegs)
    return None


print(jumps_to_win(sum(BITS.values()) - MIDDLE, set()))
