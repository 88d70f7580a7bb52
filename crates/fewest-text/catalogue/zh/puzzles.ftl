## Titles

title-rush-hour = 塞车时间（{ $rows } × { $cols }）
title-blocks = 华容道（{ $rows } × { $cols }）
title-tiles = 数字华容道（{ $rows } × { $cols }）
title-stones = 落石（{ $rows } × { $cols }）
title-maze = 迷宫（{ $rows } × { $cols }）
title-loopover = 循环滑块（{ $rows } × { $cols }）
title-magic-board = 魔板
title-pancakes = 翻煎饼（{ $pieces } 张）
title-burnt-pancakes = 翻焦煎饼（{ $pieces } 张）
title-lrx = LRX 置换（{ $pieces } 块）
title-top-spin = 旋转盘（{ $pieces } 块）
title-hanoi = 汉诺塔（{ $pegs } 根柱子，{ $discs } 个圆盘）
title-graph = 无向图（{ $nodes } 个结点）
title-directed-graph = 有向图（{ $nodes } 个结点）
title-sokoban = 推箱子
title-sokoban-level = 推箱子：{ $title }
title-jugs = 倒水（容量 { $capacities } 升，可装满、可倒空）
title-jugs-pouring = 倒水（容量 { $capacities } 升，只能互相倒）

## Goals

aim-in-any-jug = 任一杯中有 { $amount } 升
aim-in-jug = { $jug } 杯中有 { $amount } 升
aim-maze = 到达绿色方格
aim-stones = 躲开落石，到达绿色方格
aim-node = 到达结点 { $nodes }
aim-rush-hour = 把红车开到出口
aim-sokoban = 把每个箱子都推到目标点上

## Moves. In English, each is what the command prints and reads.

move-up = 上
move-down = 下
move-left = 左
move-right = 右
move-up-left = 左上
move-up-right = 右上
move-down-left = 左下
move-down-right = 右下
move-wait = 原地等待
move-walk-up = 上
move-walk-down = 下
move-walk-left = 左
move-walk-right = 右
move-push-box = 把 { $row },{ $col } 的箱子向{ $way }推
move-slide = { $letter } { $legs }
move-slide-leg = { $way }移 { $cells } 格
move-slide-legs = { $first }，再{ $second }
move-fill = 装满 { $jug }
move-empty = 倒空 { $jug }
move-pour = { $from } 倒入 { $to }
move-flip = 翻 { $count } 张

## Why there is no solution

unsolvable-jug-too-small = 容量 { $room } 升的杯子装不下 { $amount } 升水
unsolvable-jug-multiples = 能量出的水量都是 { $unit } 的倍数，而 { $amount } 不是
unsolvable-odd-swaps = 奇偶性不符：空格每走一步就是一次交换，可是到达目标需要奇数次交换，空格回到原位却需要偶数步
unsolvable-even-swaps = 奇偶性不符：空格每走一步就是一次交换，可是到达目标需要偶数次交换，空格回到原位却需要奇数步
unsolvable-slot = 有一块无论怎样操作都到不了目标要求的位置
unsolvable-parity = 奇偶性不符：每步操作都相当于偶数次交换，而到达目标需要奇数次
unsolvable-outside-group = 从起点到目标的置换不在这些操作生成的群里
unsolvable-walled-off = 玩家被墙挡住，到不了第 { $row } 行第 { $col } 列
unsolvable-lost-box = 第 { $row } 行第 { $col } 列的箱子永远推不到目标点
