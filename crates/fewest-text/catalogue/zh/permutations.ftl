## Nouns

permutation-noun-piece = 块
permutation-noun-set = 集合
permutation-noun-kind = 谜题种类
permutation-noun-metric = 计步方式
permutation-a-piece = 块的编号
permutation-a-slot = 位置编号
permutation-a-twist = 朝向
permutation-team-of-any = `~` 用来标记可以任意排列的块，而这里没有指明是哪一块
permutation-name-team = 请在它前面写上块，如 `5~`，或者去掉它
permutation-bad-team = `~` 要紧跟在块的后面，其后至多有一个字母
permutation-write-team = 请写成 `5~`、`5~a` 或 `5~a+1` 这样
permutation-team-splits-alike = 块 { $piece } 彼此无法区分，却只有一部分带有这个 `~`
permutation-mark-all-alike = 请全部标记，或者都不标记
permutation-only-in-goal = `~` 和 `+_` 用来说明目标接受什么，而这里是起点
permutation-write-as-it-is = 请按实际状态写出每一块，或者把它作为目标
permutation-adjust-too-many = 这些操作的组合超过了 { $most } 种
permutation-adjust-fewer = 请只指定某一层的转动或整体转动，如 `--adjust U` 或 `--adjust x,y`
permutation-adjust-guards = --adjust 不适用于带有 `Block` 或 `Illegal` 的谜题，因为这些操作可能被禁止
permutation-rotation-mends = { $reason }。整体转动后即可求解：请加上 `--adjust { $moves }`
    .page = { $reason }。整体转动后即可求解：fewest 命令可用 `--adjust { $moves }` 做到
permutation-rotation-mends-start = { $reason }。整体转动后即可求解：请在起点的末尾加上 `{ $moves }`
permutation-repeat-or-move = 紧跟在括号后面，这既可能是重复次数，也可能是一步操作
permutation-write-repeat = 重复请写成 `(R U)3`，操作前请加空格
permutation-one-for-each-slot = 请为这一组的每个位置各写一块，然后写 `/`
permutation-an-orientation = 朝向
permutation-a-repeat-count = 重复次数
permutation-a-power = 幂次
permutation-number-of-pieces = 块数
permutation-number-of-pancakes = 煎饼的张数
permutation-number-of-orientations = 朝向数
permutation-number-of-rows = 行数
permutation-number-of-columns = 列数

## Sequences of moves

permutation-closes-nothing = 多出了 { $stray }，前面没有与它配对的左括号
permutation-remove-it = 请删去它
permutation-bracket-not-closed = 这个左括号缺少配对的右括号
permutation-add-bracket = 请补上 `{ $closing }`
permutation-too-many-turns = 操作序列太长：转动和括号合计最多 { $most } 个
permutation-sequence-too-long = 操作序列太长：最多 { $most } 步
permutation-nested-too-deep = 操作嵌套太深，最多 { $most } 层
permutation-space-moves = 如果这是几个操作，请用空格隔开
permutation-no-brackets-here = 这里只能使用普通括号和重复次数
permutation-write-out-moves = 请把操作逐个写出来
permutation-move-not-in-use = 当前可用的操作里没有 { $name }
permutation-sequence-with-block = 谜题含有 `Block` 时，不能把一串操作算作一步
permutation-move-blocked = 操作 { $name } 在这里被卡住了
permutation-block-moves-whole = 同一个 `Block` 里的块要么一起动，要么都不动

## Definitions

permutation-defined-twice = { $name } 重复定义了
permutation-move-defined-twice = 操作 { $name } 重复定义了
permutation-rename-one = 请给其中一个换个名字
permutation-rename-not-a-power = 另一个操作的幂也叫这个名字：请给这个操作改名
permutation-name-not-utf-8 = 名字 { $name } 不是 UTF-8 编码
permutation-bad-move-name = { $name } 不能用作操作的名字
permutation-move-name-rule = 名字里请不要使用空格、逗号、冒号或括号
permutation-too-many-pieces = 谜题太大：总共最多 { $most } 块，且每个集合的块数 × 朝向数不能超过 16000
permutation-too-many-moves = 操作太多，最多 { $most } 种
permutation-too-many-moves-for-slots = 操作太多，有 { $slots } 个位置的谜题最多只能有 { $most } 种操作
permutation-with-powers = 算上 { $name } 的各次幂之后，{ $excess }
permutation-use-fewer-moves = 请改用 `--metric qtm`，或用 --moves 只选一部分操作
    .page = 请在“计步方式”中填写 `qtm`，或在“只用这些操作”中只选一部分
permutation-derived-circle = 派生操作出现了循环定义：{ $name } 最终又用到了它自己
permutation-break-circle = 请把其中一个直接写成置换

## Positions and goals

permutation-no-such-piece = 谜题中没有块 { $piece }
permutation-piece-twice = 块 { $piece } 出现了两次
permutation-piece-too-often = 块 { $piece } 写多了，应当只有 { $copies } 个
permutation-piece-missing = 还缺少块 { $piece }
permutation-use-pieces = 请使用这些块：{ $pieces }
permutation-start-has-unknown-piece = 谜题含有 `Block` 或 `Illegal` 时，起点的每一块都必须写明
permutation-name-open-piece = 如果某个位置上是块 3，而目标对这个位置不作要求，请写成 `?3`
permutation-illegal-start = 起点不合法：块 { $label } 不能放在 { $set } 的第 { $slot } 个位置
permutation-other-numbering = 这个局面中块的编号方式与起点不一致
permutation-other-pieces = 这个局面所含的块与起点不一致
permutation-start-lacks-piece = 起点缺少目标要用到的块：{ $set } 中的 { $piece }
permutation-give-matching-goal = 请用 --goal 给出目标，所含的块要与起点相同
    .page = 请填写“目标”，所含的块要与起点相同
permutation-goal-is-solved = 这个目标会被理解为还原状态，只是其中有些块不作区分
permutation-give-start = 请给出要求解的起点
    .page = 请在“起点”中填写要求解的状态
permutation-alike-unclear = 从目标看不出 { $set } 中哪些块算作相同
permutation-number-alike-pieces = 每组相同的块请统一使用其中一块的编号，或按谜题文件的局面格式给出起点
    .page = 每组相同的块请统一使用其中一块的编号，或按谜题文件的局面格式填写“起点”

## What the files share

permutation-file-lacks-pieces = 文件里没有定义任何块
permutation-file-lacks-moves = 文件里没有定义任何操作
permutation-check-complete = 请检查文件是否完整
permutation-slot-twice = { $slot } 出现了两次，所以这个操作不是置换
permutation-use-each-slot-once = { $first } 到 { $last } 应各出现一次
permutation-number-for-each-piece = 请为每一块各写一个数
permutation-keep-one = 请只保留一个

## Cycles

permutation-expected-cycle = 这里应是轮换，却读到了 { $found }
permutation-cycles-in-brackets = 请把轮换写在括号里，如 `(1,2,3)(4,5)`
permutation-one-cycle-per-slot = 每个位置最多只能出现在一个轮换里
permutation-pieces-cannot-turn = 这些块没有朝向之分；如果需要，请在 .toml 文件中设置 `orientations`

## Puzzle files of permutations

permutation-uneven-rows = 共有 { $slots } 块，按每行 { $cols } 块排不整齐
permutation-change-columns = 请修改或删去 `columns`
permutation-empty-start = 起点里一块也没有
permutation-list-pieces = 请列出各块，用空格隔开，如 "1 2 3 4"
permutation-bad-piece-name = { $name } 不能用作块的名字
permutation-piece-name-rule = 请用文字或数字命名；`_` 只能用在目标里

## GAP

gap-noun-permutation = 置换
gap-a-point = 点的编号
gap-not-implemented = fewest 不支持 { $word }
gap-keep-only = 请只保留 `名字:=(轮换);`、`Gen:=[…];` 和 `ip:=[…];`，其余的用 `#` 注释掉
gap-expected-list = 这里应是列表
gap-list-in-brackets = 请用方括号括起来，并以 `;` 结尾
gap-point-twice = 这个点出现了两次

## KPuzzle

kpuzzle-a-modulus = 模数
kpuzzle-not-json = KPuzzle JSON 格式有误：{ $cause }
kpuzzle-field-not-implemented = fewest 不支持字段 { $field }
kpuzzle-field-missing = 这个对象缺少 `{ $name }`
kpuzzle-wrong-length = { $set } 共有 { $size } 块，这个列表却有 { $found } 项
kpuzzle-modulus-not-divisor = 朝向数 { $full } 不是 { $modulus } 的倍数
kpuzzle-use-divisor = 请写 0，或朝向数的约数

## ksolve and twsearch

ksolve-noun-keyword = 关键字
ksolve-a-flag = 标志
ksolve-a-number-of-moves = 步数
ksolve-not-implemented = fewest 不支持 `{ $keyword }`
ksolve-remove-if-unneeded = 如果谜题用不着它，请删去
ksolve-expected-arguments = 这里应有 { $count } 个参数
ksolve-write-set = 请写成 `Set 名字 块数 朝向数`
ksolve-write-depth = 请写成 `{ $keyword } 步数`
ksolve-move-lacks-name = 这个操作缺少名字
ksolve-write-move = 请写成 `Move 名字`
ksolve-expected-derived = 这里应有名字和一串操作
ksolve-write-derived = 请写成 `{ $keyword } 名字 操作序列`
ksolve-expected-illegal = 这里应依次写出集合、位置和块
ksolve-write-illegal = 请写成 `Illegal 集合 位置 块…`
ksolve-after-solved = `{ $keyword }` 不能写在还原状态之后
ksolve-before-solved = `{ $keyword }` 不能写在还原状态之前
ksolve-order-of-blocks = 请先写各个集合，再写一段 `Solved`，最后写其余内容
ksolve-block-never-closed = 这一段缺少结束标记
ksolve-add-end-after = 请在这一段末尾加一行 `End`
ksolve-earlier-block-open = 上一段还没有结束
ksolve-add-end-before = 请在这之前加一行 `End`
ksolve-set-twice = 这个集合在同一段里写了两次
ksolve-set-lacks-numbers = 这个集合后面缺少数字
ksolve-add-numbers = 请补上数字，或删去这个集合名
ksolve-set-is-complete = 这个集合的块和朝向前面都已经写过了
ksolve-remove-line = 请删去这一行
ksolve-wrong-length = { $set } 共有 { $size } 块，这一行却有 { $found } 个数
ksolve-marks-differ = 几个相同的块中，有的标了 `?`，有的没标
ksolve-mark-all-or-none = 请全部标上 `?`，或者都不标
ksolve-no-further-piece = 与 `Solved` 相比，这里多出了块 { $piece }
ksolve-use-solved-pieces = 请使用与 `Solved` 相同的块
ksolve-set-lacks-piece = { $set } 中没有块 { $label }
ksolve-use-solved-number = 请使用 `Solved` 中出现过的编号
ksolve-no-scramble = 没有找到打乱
ksolve-add-scramble = 请加上一段打乱，如 `ScrambleAlg`
ksolve-several-scrambles = 这里的打乱不止一个
ksolve-use-starts = 要全部求解，请使用 --starts
    .page = 请在“起点”中只保留一个
## Generators as arrays

arrays-no-permutation = 生成元 { $name } 中，0 到 { $last } 的每个数都必须恰好出现一次
arrays-are-not-text = { $name } 是以数组给出的，不是文本
