## Mazes

maze-cell-advice = 待改
maze-other-walls = 可用 --walls 指定其他表示墙的字符
