"""Row operations modulo 1009, from both ends. Prints the fewest that lead to the identity."""

PRIME = 1009
Matrix = tuple[int, int, int, int]


def neighbours(matrix: Matrix) -> list[Matrix]:
    a, b, c, d = matrix
    return [
        ((a + c) % PRIME, (b + d) % PRIME, c, d),
        ((a - c) % PRIME, (b - d) % PRIME, c, d),
        (a, b, (c + a) % PRIME, (d + b) % PRIME),
        (a, b, (c - a) % PRIME, (d - b) % PRIME),
    ]


def distance(start: Matrix, goal: Matrix) -> int:
    near, far = ([start], {start}), ([goal], {goal})
    length = 0
    while True:
        if len(far[0]) < len(near[0]):
            near, far = far, near
        frontier, reached = near
        layer = []
        length += 1
        for matrix in frontier:
            for after in neighbours(matrix):
                if after in far[1]:
                    return length
                if after not in reached:
                    reached.add(after)
                    layer.append(after)
        near = (layer, reached)


print(distance((123, 1, 122, 1), (1, 0, 0, 1)))
