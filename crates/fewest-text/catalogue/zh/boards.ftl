## Mazes

maze-row-count = 行数
maze-column-count = 列数
maze-a-row = 行号
maze-a-column = 列号
maze-row-and-column = 行号和列号
maze-cell-is-wall = 这一格是墙
maze-cells-count-from-1 = 行号和列号都从左上角的 1 数起；哪些字符算作墙，可用 --walls 指定
    .page = 行号和列号都从左上角的 1 数起；哪些字符算作墙，可在“墙的字符”中指定
maze-no-goal = 迷宫没有终点
maze-give-goal = 请用 `t` 标出终点，或加上 `--goal 行,列`
    .page = 请用 `t` 标出终点，或在“目标”中按“行,列”填写
maze-walls-need-text = --walls 只适用于文本格式的迷宫
    .page = “墙的字符”只适用于文本格式的迷宫
maze-start-mark = 起点 `{ $mark }`
maze-mark-start = 请用 `s` 标出起点，或在命令中按“行,列”给出起点
    .page = 请用 `s` 标出起点，或在“起点”中按“行,列”填写
maze-cell-advice = 如果墙是用别的字符画的，请用 --walls 指定
    .page = 如果墙是用别的字符画的，请在“墙的字符”中填写
maze-decimal-cells = 这些格子被写成了小数
maze-save-as-integers = 请把它们存为整数 0 和 1
maze-side = 边长
maze-three-sizes = 这里给了三个尺寸，表示的是多层迷宫
maze-one-floor = fewest 只能读取单层迷宫
maze-extra-row = 按所给的大小，迷宫已经结束，这一行是多余的
maze-size-unlike-stated = 所给的大小是 { $height } × { $width }，迷宫实际却是 { $rows } × { $cols }
maze-correct-size = 请改正所给的大小
maze-empty-row = 这一行的格子都没有填
maze-fill-row = 请把它们填上，或删去这一行
maze-empty-cell = 这一格没有填
maze-fill-cell = 空地请写 `.` 或 0
maze-lists-too-deep = 列表嵌套了三层，表示的是多层迷宫
maze-stray-bracket = 这个右括号没有配对的左括号
maze-remove-bracket = 请删去它
maze-outside-brackets = 这部分内容不在任何一行的括号里
maze-bracket-each-row = 请把每一行分别写在一对括号里
maze-unclosed-bracket = 这个左括号没有配对的右括号
maze-close-bracket = 请补上右括号
maze-equal-blocks = 空行把迷宫分成了同样大的 { $count } 段，看起来像多层迷宫或多个迷宫
maze-remove-empty-lines = fewest 只能读取单层迷宫；如果本来就只有一层，请删去空行
maze-unclear-spaces = 分不清哪些空格表示空地，哪些只是间隔
maze-write-dots = 请把空地都写成 `.`
maze-short-row = 这一行比别的行短，迷宫又没有外墙，无法确定它到哪里结束
maze-same-width-or-dots = 请让每一行宽度相同，或把空地都写成 `.`

## Mazes in .map files

maze-map-no-start = .map 文件本身不带起点
maze-give-start = 请在命令中按“行,列”给出起点
    .page = 请在“起点”中按“行,列”填写
maze-map-keyword = 关键字 `map`
maze-map-key = 关键字
maze-height = 高度
maze-width = 宽度
maze-map-before-size = 还没有给出大小，就出现了 `map`
maze-move-map-down = 请把它移到 `height` 和 `width` 之后
maze-last-row = 所给大小的最后一行
maze-other-walls = 可用 --walls 指定其他表示墙的字符
    .page = 可在“墙的字符”中指定其他字符

## Mazes in pictures

png-unreadable = 无法读取 PNG 图片 { $name }：{ $cause }
png-save-again = 请重新保存这张图片
png-too-large = { $name } 标明的大小是 { $cols } × { $rows } 像素，但每边最多 { $most } 像素
png-one-pixel-a-cell = 请每格只用一个像素
png-interlaced-too-large = { $name } 标明的大小是 { $cols } × { $rows } 像素，但交错格式的图片最多 { $most } 像素
png-save-uninterlaced = 请关闭“交错”选项后重新保存
png-too-short = { $name } 标明的大小是 { $cols } × { $rows } 像素，但文件太小，存不下这么多像素
png-rows-missing = { $name } 标明的大小是 { $cols } × { $rows } 像素，但实际的行数不够
png-no-start = { $name } 最上面一行没有缺口，找不到起点
png-give-start = 请把这一行的某个像素涂成浅色，或在命令中按“行,列”给出起点
    .page = 请把这一行的某个像素涂成浅色
png-is-not-text = { $name } 是图片，不是文本
png-only-for-mazes = 只有 `maze:` 能读取图片

## Falling stones

stones-start-mark = 起点 `U`
stones-goal-mark = 终点 `A`
stones-turn = 回合数
stones-row-column-turn = 行号、列号和回合数
stones-cell-has-stone = 这一格上有石头
stones-cells-count-from-1 = 行号和列号都从左上角的 1 数起

## Sliding blocks

blocks-legend = 空位请写 `.`，墙写 `#`，滑块写字母
blocks-too-many-cells = 棋盘太大：最多 { $most } 格
blocks-too-many-pieces = 滑块太多：最多 { $most } 个
blocks-empty-board = 棋盘是空的
blocks-draw-board = 请逐行画出棋盘
blocks-row-unlike-first = 第 1 行有 { $cols } 格，这一行却有 { $cells } 格
blocks-give-same-width = 请让每一行宽度相同，空位写 `.`
blocks-doubtful-cell = 分不清 { $found } 是滑块、墙还是空位
blocks-full-board = 从这里开始的棋盘上没有空位
blocks-no-goal = 文件中缺少目标
blocks-draw-goal = 请空一行再画一遍棋盘：只画有要求的滑块，画在它们最终应到的位置
blocks-goal-size = 目标的大小应与起点相同，都是 { $rows } × { $cols }
blocks-draw-whole-board = 请画出整个棋盘，不作要求的格子写 `.`
blocks-empty-goal = 目标中一个滑块也没有
blocks-draw-goal-pieces = 请把有要求的滑块画在它们最终应到的位置
blocks-goal-piece-absent = 目标中的滑块 { $letter } 在起点中并不存在
blocks-goal-piece-reshaped = 目标中的滑块 { $letter } 与起点中的形状不同
blocks-goal-piece-on-wall = 目标中的滑块 { $letter } 画在了墙上
blocks-correct-drawing = 请修改所画的棋盘
blocks-unlike-start = 这个棋盘上的墙或滑块与起点的不一致

## Rush Hour

rush-hour-legend = 空位请写 `o` 或 `.`，墙写 `x`，每辆车用一个大写字母
rush-hour-not-square = 棋盘有 { $cells } 格，排不成正方形
rush-hour-usual-size = 6 × 6 的棋盘应有 36 格
rush-hour-misshapen-car = { $letter } 车的形状不对：应横着或竖着连续占至少两格
rush-hour-letter-each-car = 请给每辆车用不同的字母
rush-hour-goal-is-car = 塞车时间的目标应写成一个字母，表示某辆横放的车
rush-hour-other-goals = 如需其他目标，请改用 blocks:FILE
rush-hour-unclear-red-car = 分不清棋盘上哪一辆是红车
rush-hour-no-red-car = 棋盘上没有红车
rush-hour-mark-red-car = 请把要开出去的车写成 `AA` 或 `XX`，放在出口所在的行；也可以直接指定，如 `--goal R`
    .page = 请把要开出去的车写成 `AA` 或 `XX`，放在出口所在的行；也可以在“目标”中填写它的字母
rush-hour-one-red-car = 塞车时间只能有一辆红车

## Sokoban

sokoban-no-player = 这一关没有玩家
sokoban-draw-player = 请用 `@` 标出玩家；遇到空行或注释，一关就算结束
sokoban-second-player = 这里出现了第二个玩家
sokoban-separate-levels = 关卡之间请空一行
sokoban-boxes-unlike-targets = 这一关有 { $boxes } 个箱子，目标点却有 { $targets } 个
sokoban-target-each-box = 请为每个 `$` 画一个 `.`；`*` 表示箱子在目标点上，`+` 表示玩家在目标点上
sokoban-not-a-square = 推箱子的关卡中不能出现 { $found }
sokoban-tab = 推箱子的关卡中不能出现制表符
sokoban-legend = 请只用 `#`、`@`、`+`、`$`、`*`、`.` 和空格；注释以 `;` 开头
sokoban-too-large = 关卡太大：每边最多 { $most } 格
sokoban-open-wall = 玩家可以从这里走到关卡外面
sokoban-close-wall = 请把墙补全；遇到空行或注释，一关就算结束
sokoban-unlike-level = 这个棋盘上的墙或目标点与关卡的不一致
sokoban-fixed-goal = 推箱子的目标是固定的：把所有箱子推到目标点上
sokoban-move-targets = 请直接修改关卡中目标点的位置
sokoban-not-a-step = 无法识别的走法：{ $found }
sokoban-write-lurd = 请用 `l`、`u`、`r`、`d` 写出解法
sokoban-not-xml = XML 格式有误
sokoban-close-tags = 请闭合每个标签，如 `<L>#@$.#</L>`

## Sokoban's run lengths

sokoban-run-length = 重复次数
sokoban-empty-run = 重复次数后面缺少要重复的内容
sokoban-run-example = 例如，`3#` 表示 `###`
sokoban-groups-too-deep = 括号嵌套太深：最多 { $most } 层
sokoban-stray-bracket = 这个 `)` 没有配对的 `(`
sokoban-group-example = 例如，`2(#-)` 表示 `#-#-`
sokoban-runs-too-long = 展开后太长：最多 { $most } 个字符
sokoban-unclosed-bracket = 有一个 `(` 没有配对的 `)`
sokoban-close-bracket = 请补上 `)`

## Sliding tiles

tiles-row-count = 行数
tiles-column-count = 列数
tiles-last-cell = 棋盘的全部 { $cells } 格
tiles-size-unlike-puzzle = 谜题的大小是 { $rows } × { $cols }，这里写的却是 { $height } × { $width }
tiles-correct-size = 请改正其中一处

## Towers of Hanoi, whose pegs are the digits of a state and whose discs own them

hanoi-peg = 柱子
hanoi-disc = 圆盘
hanoi-example = 从最小的圆盘写起，如 `AABC`
hanoi-number-of = { $noun }数
hanoi-wrong-count = 共有 { $count } 个{ $owner }，却给出了 { $found } 个{ $digit }编号
hanoi-name-each = 请写出每个{ $owner }所在的{ $digit }，{ $example }
hanoi-a-digit = { $digit }编号

## Jugs

jugs-capacity = 杯子的容量
jugs-wrong-count = 杯子的个数应在 1 到 { $most } 之间
jugs-amount = 水量
jugs-an-amount = 水量
jugs-litres-in = 杯子 { $jug } 中的水量
jugs-no-goal = 倒水问题没有默认的目标
jugs-give-goal = 请加上目标：`--goal 4` 表示任一杯中有 4 升，`--goal _,4` 表示第二个杯中有 4 升
    .page = 请在“目标”中填写：`4` 表示任一杯中有 4 升，`_,4` 表示第二个杯中有 4 升
jugs-wrong-amounts = 这里应有 1 到 { $jugs } 个水量
jugs-give-amounts = 请只写一个水量（在哪个杯中都行），或每个杯子各写一个，不作要求的写 `_`

## Files of many starts

pack-no-starts = 没有读到任何起点
pack-draw-level = 请画一个关卡
pack-write-starts = 请每行写一个起点
pack-several-starts = 这一行写了多个起点
pack-one-a-line = 请每行只写一个
pack-two-pars = 第 { $level } 关有两个标准步数
pack-place-pars = 请把标准步数统一写在各关之前，或统一写在各关之后
pack-with-level = 用于第 { $level } 关时，{ $cause }
pack-no-par = 第 { $level } 关缺少标准步数
pack-write-par = 请在关卡图的上方，或起点所在行的末尾，写上 `; par 12`

## The choice of a puzzle, and its options

setup-puzzle = 谜题
setup-written-as = 这个谜题应写成 `{ $form }`
setup-example = 例如：fewest { $example }
setup-unknown-file-kind = fewest 无法识别 { $file } 的文件类型
setup-file-kinds = 谜题文件的扩展名应是 .toml、.tws、.def、.json 或 .gap；其他文件请在文件名前加上 maze:、sokoban:、stones:、blocks: 或 graph:
    .page = 请在“谜题文件”中输入或粘贴它的内容
setup-one-metric = 这个谜题只有一种计步方式
setup-omit-metric = 请去掉 --metric
    .page = 请清空“计步方式”
setup-set-for-rules = --set 只能用来设置规则文件中的常量
    .page = “常量”只适用于规则文件
setup-for-graphs = --directed、--first-line 和 --columns 只适用于图
    .page = “有向”“第一行”和“其余各列”只适用于图
setup-for-permutations = --adjust 只适用于以置换形式给出操作的谜题
setup-for-mazes = { $option } 只适用于迷宫
    .page = “允许斜走”和“墙的字符”只适用于迷宫
setup-no-levels = 这个谜题不分关卡
setup-omit-level = 请去掉 --level，或加上 --starts
    .page = 请清空“关卡”
setup-metrics-clash = 打乱文件要求按 { $stated } 计步，--metric 指定的却是 { $chosen }
    .page = 打乱文件要求按 { $stated } 计步，“计步方式”指定的却是 { $chosen }
setup-remove-one-metric = 请去掉其中一个
setup-unknown-metric = 这个谜题没有名为 { $name } 的计步方式
setup-no-file = 没有提供谜题文件
