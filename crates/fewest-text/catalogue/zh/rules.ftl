## Kinds of names

rules-noun-function = 函数
rules-noun-constant = 常量
rules-noun-variable = 变量
rules-noun-name = 定义
rules-noun-parameter = 参数
rules-noun-value = 取值

## Syntax

rules-ends-early = 表达式不完整：缺少{ $what }
rules-token = {" "}`{ $token }`
rules-operator-or-end = 运算符或表达式的结尾
rules-number-or-name = 数或名称
rules-a-name = 名称
rules-a-number = 整数
rules-compare-with = 判断相等请用 `==`
rules-assign-with-equals = 赋值请用 `=`
rules-assign-with = 请用 `=`、`+=`、`-=`、`*=`、`&=`、`|=`、`^=`、`<<=` 或 `>>=` 赋值
rules-write-range = 请把范围写成 `0 to 3` 的形式，两端都包含在内
rules-write-range-without-dots = 请把范围写成 `1 to 5` 的形式，两端都包含在内
rules-name-without-quotes = 请去掉名称两边的引号
rules-list-assignments = 请给每条赋值语句单独加上引号，再把它们写成列表
rules-no-in-operator = 要判断数组中是否有某个值，请写 `any(list[i] == value for i in list)`
rules-write-any = 请仿照 `any player where not wall[player]` 来写
rules-expression-too-deep = 表达式嵌套太深，最多 { $most } 层
rules-loops-too-deep = 循环嵌套太深，最多 8 层
rules-brace-not-closed = `{"{"}` 没有配对的右花括号
rules-close-brace = 请补上 `{"}"}`

## Names, constants and helpers

rules-not-a-name = { $name } 不能用作名称
rules-how-to-name = 名称请以字母开头，后面只用字母、数字或 `_`，并避开 `to`、`in` 等关键字
rules-name-taken = 名称 { $name } 已被占用
rules-choose-another-name = 请换一个名称
rules-expected-setting = 这里应写成 `名称=值` 的形式
rules-set-twice = { $name } 被设置了两次
rules-remove-one = 请删去其中一个
rules-parameter-twice = 有两个参数都叫 { $name }
rules-takes-no-loop = { $name } 的参数里不能写循环
rules-abs-arguments = `abs` 只接受一个数
rules-len-arguments = `len` 的参数应是一个数组
rules-has-arguments = `has` 需要一个常量列表的名字，以及要在其中查找的一项
rules-has-too-wide = 这个列表中的数相距太远，超过了 `has` 的上限（{ $most } 项）
rules-use-any = 请逐项比较，如 `any(list[i] == item for i in list)`
rules-inside-needs-map = 有地图才能使用 `inside`
rules-add-legend = 请加上 `legend`
rules-inside-arguments = `inside` 的参数应是一个位置，或者行号和列号
rules-extreme-of-nothing = 一个数也没有，无法求 `{ $function }`
rules-argument-count = { $name } 需要 { $wanted } 个参数，这里却给了 { $given } 个
rules-recursive = { $name } 的定义用到了它自己
rules-use-loop = 请改用循环或 `repeat`
rules-helpers-too-deep = 展开辅助定义后嵌套太深，最多 { $most } 层

## Expressions and arrays

rules-index-count =
    { $wanted ->
        [0] { $name } 不是数组，不能带下标
       *[other] { $name } 只能带 { $wanted } 个下标，这里却写了 { $given } 个
    }
rules-index-out-of-bounds = { $name } 的下标越界了
rules-index-range = 下标从 0 开始，这里最大是 { $last }
rules-is-a-group = { $name } 是一组值，不能直接使用
rules-run-through-group = 请用 `for x in { $name }` 遍历它
rules-undefined-constant = 这里除以了 0，或者下标越界了
rules-not-constant = 这里必须是常量，不能用到变量
rules-cannot-run-through = { $name } 既不是一组值，也不是数组，无法遍历
rules-range-too-large = 范围太大：共有 { $count } 个值，最多只能有 { $most } 个
rules-narrow-range = 请缩小范围
rules-one-number = 一个数
rules-array-of = 大小为 { $size } 的数组
rules-not-one-number = 这里需要一个数，得到的却是{ $found }
rules-index-or-aggregate = 请写全下标，或用 `all`、`any`、`count`、`sum` 汇总
rules-uneven-list = 这一项的长度与列表的第一项不同
rules-give-same-length = 请让每一行的长度都相同
rules-empty-list = 这个列表是空的
rules-give-one-number = 请至少写一个数
rules-list-too-long = 列表太长，最多 { $most } 个数
rules-sizes-differ = { $first }不能与{ $second }一起运算
rules-index-the-larger = 一起运算的数组必须大小相同，请给较大的那个加上下标
rules-compares-wholes = { $comparison } 比较的是整个数组，它外面的运算却是逐项进行的
rules-by-item-or-whole = 逐项比较请写 `{ $left } - { $subtracted } { $operator } 0`；整体比较请写 `{ $function }({ $as_wholes })`
rules-too-many-operations = 规则太复杂：最多 { $most } 次运算，算上重复的最多 { $repeated } 次
rules-narrow-loops = 请缩小循环和参数的范围，或直接使用整个数组，如 `count(wall)`
rules-overflow = 这里的值可能达到 { $value }，超出了 ±{ $most } 的范围
rules-narrow-variables = 请缩小其中变量的取值范围

## Interchangeable things

rules-thing-as-number = { $name } 是可互换的对象之一，不能当作数来用
rules-how-to-use-thing = 请把它用作相应变量的第一个下标，或用 `==`、`!=` 与另一个对象比较
rules-things-told-apart = { $name } 的各项是可互换的，这样写却可能把它们区分开
rules-pick-things-in-loop = 请用 `for t in { $name }` 遍历，并且只以 `{ $name }[t]` 的形式访问
rules-depends-on-order = 这里的结果可能与可互换对象的顺序有关
rules-set-own-variables = 遍历这些对象时，请只给各自的变量赋值，或改用 `sum`、`min`、`max`
rules-not-things = { $name } 不是对象的数组，或者被列出了两次
rules-name-things-once = 请列出以对象为第一个下标的数组，每个只写一次
rules-thing-counts-differ = { $name } 有 { $count } 个对象，前一个变量却有 { $before } 个
rules-same-things = 同一个内层列表里的变量，描述的应是同一批对象
rules-thing-too-large = 对象太大：每个最多占 { $most } 个二进制位

## Variables and states

rules-value-of = 变量 { $name } 的值
rules-values-are-names = 取值列表里只能写名称
rules-range-for-numbers = 如果取值是数，请写成范围，如 "0 to 17"
rules-value-name-taken = 名称 { $name } 已经有别的含义
rules-share-name-in-place = 同一个名称出现在几个列表里时，位置必须相同
rules-empty-range = 这个范围里没有任何值
rules-smaller-first = 请把较小的数写在前面
rules-variable-lacks-values = 没有给出变量的取值范围
rules-declare = 请仿照 `{ $name } = {"{"} values = "0 to 9", start = 0 {"}"}` 来写
rules-declare-with-map = 请仿照 `{ $name } = {"{"} values = "0 to 9", start = 0 {"}"}` 来写，或者写 "place"、"places"、"layer" 之一
rules-kind-needs-map = 有地图才能使用 { $kind }
rules-place-has-no-size = 位置变量没有 `size`
rules-start-off-map = [{ $place }] 不在 { $size } 的地图上；行和列都从 0 数起
rules-add-legend-and-map = 请加上 `legend` 和 `map`
rules-start-from-map = 这个变量的初值已由地图给出
rules-give-unmarked-value = 请只写未标记的格子的值
rules-start-unlike-size = 所给的大小是 { $size }，初值的大小却是 { $start }
rules-start-out-of-range = 初值 { $stray } 不在 { $least } 到 { $greatest } 之间
rules-change-start-or-values = 请修改 `start` 或 `values`
rules-state-size = 一个状态至少要有 1 个数，最多 { $most } 个
rules-change-size = 请修改 `size`
rules-value-count = 应有 { $count } 个值，却读到了 { $found } 个
rules-write-state-as = 请仿照 { $example } 来写状态
rules-problem-state-form = 题目的状态应写成 `名称=值` 的形式
rules-state-breaks-invariant = 这个状态不满足谜题的不变式

## Starts and goals

rules-start-breaks-invariant = 起点不满足这条不变式
rules-change-start-or-invariant = 请修改起点或不变式
rules-too-many-starts = 起点太多（最多 { $most } 个），或者难以逐一列出
rules-vary-fewer = 请减少可以任意取值的变量
rules-no-start = 没有状态能同时满足这个条件和不变式
rules-vary-more = 请修改条件，或让更多的变量任意取值
rules-puzzle-lacks-goal = 这个谜题没有目标
rules-add-goal = 请在文件开头附近加上 `goal = "…"`，或使用 --goal
    .page = 请在文件开头附近加上 `goal = "…"`，或在“目标”中填写

## Moves

rules-not-a-variable = { $name } 不是变量
rules-only-variables-change = 只能给变量赋值
rules-assigned-size-differs = { $name } 是{ $wanted }，赋给它的却是{ $found }
rules-move-twice = 有两个操作都叫 { $name }
rules-rename-move = 请给其中一个改名，或把所有参数都写进名称，如 "press {"{"}row{"}"} {"{"}column{"}"}"
rules-move-never-defined = 这个操作总是下标越界或除以 0
rules-check-do = 请检查它的 `do`；下标从 0 开始
rules-too-many-moves = 参数组合出的操作太多，最多 { $most } 个
rules-narrow-parameters = 请缩小参数的范围
rules-bad-move-name = 操作的名称只能占一行，最长 { $most } 字节
rules-nested-repeat = `repeat` 不能嵌套
rules-merge-repeats = 请把它的步骤都移到外层的 `repeat` 里
rules-bound-out-of-range = `bound` 必须在 0 到 { $most } 之间

## Legends and maps

rules-a-value = 整数值
rules-symbol-twice = { $symbol } 在图例中出现了两次
rules-merge-entries = 请合并成一条，名称之间用逗号隔开
rules-unknown-symbol = 图例中没有字符 { $symbol }
rules-legend-has = 图例中的字符有 { $known }；注释请以 `;` 开头
rules-commas-between-names = 请用逗号把名称隔开，如 "box, target"
rules-no-own-map = 这份规则没有自带地图
rules-give-map = 请用 START 给出一张地图，或用 --starts 给出多张
    .page = 请在“起点”中给出一张地图
rules-uneven-rows = 这一行有 { $cells } 格，另一行却有 { $width } 格
rules-give-same-length-or-note = 请让每一行的长度都相同；注释请以 `;` 开头
rules-legend-lacks-name = 图例中没有 { $name }
rules-give-symbol = 请在图例中给它指定一个字符
rules-not-one-place = { $name } 应恰好有一个位置，这张地图上却有 { $count } 个
rules-draw-one-place = 请恰好画一个 { $symbols }；遇到空行或注释，一张地图就算结束
rules-map-size = 地图至少要有 1 格，最多 { $most } 格

## Drawings

rules-empty-drawing = 画面至少要有一格
rules-row-and-column-taken = 在 `cell` 里，`row` 和 `column` 表示正在画的格子，请给你定义的那个改名
rules-first-row-needs-map = `first_row` 用来给按原样绘制的地图的各行编号
rules-first-row-alone = 请在文件中给出地图，并且不要在 `[draw]` 中写其他键
rules-unfit-for-banks = { $name } 无法画在两岸上
rules-bank-or-counts = 每个变量应表示在哪一岸，或两岸各有多少
rules-expected-two-banks = 这里应是两岸的名称

## Problem files

rules-no-input = 这不是题目文件：缺少 `[input]`
rules-add-input = 请补上；也可以不改文件，直接用 `fewest solve` 求解
rules-problem-lacks-goal = 这道题没有目标
rules-add-goal-or-distances = 请加上 `goal`，或在 `[output]` 里加上 `distances`
rules-map-in-problem = 题目的地图应从输入中读取
rules-move-map-to-sample = 请把这张地图移到 `sample` 里
rules-expected-truth = 这里应是 `true` 或 `false`
rules-bad-until = `until` 不能为空，也不能与 `counted` 同时使用
rules-most-cases = 最大数据组数
rules-bad-parts = 每组数据至少要有一项；文件有 `legend` 时应恰好有一个 `map`，否则不能有 `map`
rules-map-dimensions = 地图的大小应是行数和列数，前面还可以加上层数
rules-part-out-of-range = { $name } 应在 { $low } 到 { $high } 之间，这里却是 { $stray }
rules-part-unlike-required = { $name } 不符合题目的要求
rules-part-not-among = { $name } 是 { $stray }，不在 { $values } 之中
rules-part-lacks-kind = 每个部分必须恰好有 `values`、`columns`、`length`、`edges` 中的一个
rules-call-it-map = 地图不需要这些键，但名字必须是 `map`
rules-caret-is-no-power = `^` 是异或，不是乘方
rules-write-power = 请写成 `10 ** 5`，或直接写出这个数
rules-size-is-one-number = 这里的 `size` 是一个数，即行、单词或边的个数
rules-or-in-range = `or` 的结果是真或假，不能用来连接两个范围
rules-list-ranges = 请写成列表，如 `[-1, "1 to n"]`
rules-bad-letters = 这不是 1 到 { $most } 个互不相同的字母
rules-write-letters = 请在 `[input]` 下写 `letters = "a to z"`，或直接列出各个字母
rules-unknown-letter = { $letter } 不是本题的字母
rules-letters-are = 本题的字母是 { $known }
rules-word-for = { $name } 的一个单词
rules-word-length = { $word } 有 { $found } 个字母，而 { $name } 需要 { $wanted } 个
rules-correct-word = 请改正这个单词，或它前面的个数
rules-bad-nodes = 结点必须是一个连续的范围，且不超过 { $most } 个的上限
rules-no-nodes = { $name } 没有结点
rules-neighbours-arguments = `neighbours` 需要输入中一个边表的名字，以及一个结点
rules-declare-edges = 边表是带有 `edges = "1 to n"` 和 `size` 的部分
rules-neighbours-twice = 一种操作只能有一个参数遍历 `neighbours`
rules-solution-with-spread = 答案要么描述一个解，要么描述所有可到达的状态，不能两者都有
rules-must-reach-needs-spread = 有 `must_reach` 时，`solved` 里必须有 `farthest`、`reached` 之类
rules-number-for = 输入项 { $name } 的值
rules-no-sample = 这道题没有 `sample`
rules-give-case = 请用 START 给出一组输入数据
    .page = 请在“起点”中给出一组输入数据
rules-the-case = 这组数据
rules-start-is-one-case = START 只能是一组数据；完整的输入请交给 `fewest judge`
    .page = “起点”只能是一组数据
rules-part-size = 地图至少要有 1 格，地图和列表都不能超过 { $most } 项
rules-correct-size = 请改正所给的大小
rules-map-row = 地图的第 { $row } 行
rules-row-unlike-map = 地图有 { $width } 列，这一行却有 { $cells } 格
rules-correct-row-or-size = 请改正它，或改正地图的大小
rules-unknown-placeholder = 无法识别的占位符：{ $name }
rules-placeholders = 花括号里可以写 `length`、`path`、`states`、`components`、`largest`、`sizes`、`farthest`、`reached`、`case` 或输入中某一部分的名字，也可以写 `length + 1` 这样的形式
rules-solved-with-distances = `solved` 不能与 `distances` 同时使用
rules-remove-one-of-them = 请删去其中一个
rules-impossible-has-no-path = 无解时没有步数和路径可以输出
rules-table-too-large = 距离表太大，最多 { $most } 项
rules-too-many-entries = 这张表超过了 { $most } 项的上限
rules-too-many-choices = 这些循环超过了上限：总共 { $most } 种取法，其中逐个列出的值最多 { $named } 种
rules-indices-unlike-size = 这里有 { $given } 个下标，而表的 `size` 有 { $wanted } 个
rules-loops-are-no-indices = 这些名字是表的下标，所以每个都必须遍历 `map`、一个数组，或一个不含负数的范围
rules-step-unlike-table = 一步有 { $given } 个分量，而表有 { $wanted } 个下标
rules-list-steps = 请列出各步，如 `by = [[0, 1], [1, 0]]`
## Moves that are named after the built-in `directions`

rules-up = 上
rules-down = 下
rules-left = 左
rules-right = 右
