## Mazes

maze-cell-advice = to name other walls, use --walls
maze-other-walls = --walls names others
