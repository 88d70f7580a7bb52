## Between the items of a list

separator-items = 、
separator-comma = ，
separator-clauses = ；
separator-or = {" "}或{" "}
separator-comma-or = ，或

## The frame of an error

help = 提示：{ $help }
place = { $source }，第 { $line } 行第 { $column } 列
    .page = { $source ->
        [PUZZLE] “谜题”一栏
        [START] “起点”一栏
        [GOAL] “目标”一栏
        [LEVEL] “关卡”一栏
        [MOVES] “只用这些操作”一栏
        [CONSTANTS] “常量”一栏
        [SHUFFLED] “打乱后的状态”一栏
        [INPUT] “输入”一栏
       *[file] { $source }
    }，第 { $line } 行第 { $column } 列
another-encoding = 这一行的编码不对，请把文件另存为 UTF-8
not-utf-8 = 这个字符不是 UTF-8 编码
unknown-name = 找不到名为 { $name } 的{ $kind }
did-you-mean = 是不是想写 { $name }？
choices = 可选的有 { $choices }
noun-move = 操作

## Numbers and items

expected-found = 这里应是{ $what }，却读到了 { $found }
out-of-range = { $what }不能是 { $number }：超出了范围
give-a-number = 请写 { $least } 到 { $greatest } 之间的整数
expected-two-numbers = 这里应有两个数
write-them-as = 请仿照 `{ $form }` 来写
input-ends-early = 输入不完整：缺少{ $what }
add-what-is-missing = 请补全输入
noun-tile = 数字块
an-item = { $noun }
item-of = 第 { $number } 个{ $noun }（共 { $count } 个）
found-only-one = 应有 { $count } 个{ $noun }，却只读到了 { $only }
separate-them = 请改正它，或用空格、逗号把各项隔开
give-items = 请写出 { $count } 个{ $noun }，用空格或逗号隔开
too-many-items = { $noun }太多了，应当只有 { $count } 个
remove-extra-items = 请删去多余的，或检查谜题的大小
item-twice = { $noun } { $item } 出现了两次
use-each-once = { $first } 到 { $last } 应各出现一次，现在缺少 { $absent }
extra-after = { $what }之后多出了 { $extra }
remove-or-correct-size = 请删去它，或改正所给的大小

## Grids

a-grid = 网格
row-of = 第 { $row } 行（共 { $height } 行）
add-missing-rows = 请补上缺少的行，或改正所给的大小
grid-too-large = 网格太大：每边最多 { $most } 格
row-unlike-stated = 所给的宽度是 { $width }，第 { $row } 行却有 { $cells } 格
row-unlike-first = 第 1 行有 { $width } 格，第 { $row } 行却有 { $cells } 格
give-same-width = 每一行的宽度应当相同
grid-lacks-mark = 从这里开始的网格中缺少{ $what }
mark-one-cell = 请在某一格标出它
second-mark = { $what } 出现了两次
keep-only-one = 请只保留一个
not-a-cell = 无法识别的格子：{ $found }
cell-is-one-of = 格子只能是 { $known }
space-as-cell = 空地请写 `.`，或者全部用空格表示
grid-may-have-ended = 如果网格到此已经结束，请改正所给的大小

## Levels and moves

no-level-here = 这里没有关卡
draw-one = 请画一个
several-levels = 共有 { $count } 个关卡，第二关从这里开始
pick-a-level = 请用 --level 选择一关；遇到空行或注释，一关就算结束
    .page = 请在“关卡”中填写它的编号；遇到空行或注释，一关就算结束
no-such-level = 一共只有 { $count } 关，没有第 { $level } 关
levels-count-from-1 = 关卡从 1 开始编号
no-move-named = 列表中没有任何操作
list-moves-with-commas = 请列出操作，用逗号隔开
sequence-as-move = 只有置换谜题才能把一串操作算作一步
comma-after-each-move = 请在每个操作后加逗号

## Puzzle files

not-toml = TOML 格式有误：{ $cause }
toml-too-deep = 嵌套太深，最多 80 层
toml-line-endings = 请把文件的换行符存为 LF 或 CRLF
toml-odd-space = 这一行含有全角或特殊空格，请重新输入
toml-curly-quotes = 请使用英文双引号："
toml-syntax = 每行应是 `键 = 值`、`[标题]` 或 `# 注释`，文字要加双引号
toml-text = 文字
toml-table = 一个表
one-pair-of-quotes = 请把全部内容写在一对双引号里
put-in-quotes = 请给它加上双引号
key-missing = 缺少 `{ $key }`
add-key = 请加上 `{ $key } = …`
begin-file-with = 请在文件开头写上 `{ $key } = { $example }`
stray-key = 这里不能使用键 { $key }
key-under-heading = `{ $key }` 被写在了标题下面
move-key-up = 请把它移到第一个 [标题] 之前
a-version = 版本号
version-too-new = 当前的 fewest 最高只能读取第 { $version } 版的谜题文件
install-newer = 请安装新版的 fewest
too-many-translations = 译文太多，最多 { $most } 条
no-aim-to-translate = 文件里没有 `aim`，无从翻译
add-it = 请补上
toml-wrong-type =
    这里应是{ $what }，却写成了{ $found ->
        [string] 文字
        [integer] 整数
        [float] 小数
        [boolean] 真假值
        [datetime] 日期
        [array] 列表
       *[table] 表
    }
