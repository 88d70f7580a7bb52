## Any graph

graph-noun-node = 结点
graph-a-node-name = 结点的名称
graph-expected-node-name = 这里应是结点的名称
graph-no-nodes = 图中没有结点
graph-no-goal = 这张图还没有目标
graph-name-goal = 请用 --goal 指定目标结点
    .page = 请在“目标”中填写结点的名称
graph-too-many-lone-nodes = 孤立结点太多，最多 { $most } 个
graph-too-many-edges = 边太多，最多 { $most } 条
graph-edge-needs-two-nodes = 一条边要有两个端点
graph-edge-on-each-line = 请每行写一条边，如 `a b`
graph-quote-not-closed = 这个引号没有闭合
graph-file-says-undirected = 文件中已写明这是无向图
graph-leave-out-directed = 请去掉 --directed
    .page = 请取消“有向”
graph-possible-weight = 这可能是边权，但每条边都只按一步计算
graph-ignore-weight = 如果要忽略边权来搜索，请加上 `--columns ignored`
    .page = 如果要忽略边权来搜索，请把“其余各列”设为“忽略”
graph-adjacency-matrix = 这看起来是邻接矩阵

## Formats that are not read

graph-foreign-format = 这看起来是 { $name } 格式的文件，fewest 不支持这种格式
graph-two-sided-konect = 这看起来是 KONECT 格式的二分图文件，fewest 不支持这种格式
graph-convert-it = 请先转换格式：`{ $command }`
graph-export-as-csv = 请把图中的边导出为 CSV

## DIMACS and Matrix Market

graph-a-node = 结点编号
graph-a-count = 数量
graph-wrong-edge-count = 这一行写的边数是 { $stated }，后面却有 { $found } 条边
graph-correct-edge-count = 请改正边数，或删去这一行之后不是边的内容
graph-dimacs-unknown-letter = DIMACS 格式中，一行不能以 { $letter } 开头
graph-dimacs-letters = 有向边以 `a` 开头，无向边以 `e` 开头，注释以 `c` 开头
graph-matrix-lacks-symmetry = 这一行没有说明是有向图还是无向图
graph-matrix-state-symmetry = 有向图请在行末写 `general`，无向图请写 `symmetric`
graph-matrix-expected-size = 这里应是矩阵的行数、列数和所列元素的个数
graph-matrix-not-square = 这个矩阵不是方阵，行和列代表的不是同一批结点

## DOT

graph-dot-sign = 符号 { $sign }
graph-dot-a-name = 名称
graph-dot-quoted-text = 带引号的文字
graph-dot-ends-early = 输入不完整：缺少{ $what }
graph-dot-quote-name = 名称含有符号或空格时，请加上双引号
graph-dot-bracket-not-closed = 这个 `<` 没有配对的 `>`
graph-dot-after-end = 图已经结束，后面却还有内容
graph-dot-keep-one = 请在一个文件里只写一张图
graph-dot-too-deep = 子图嵌套太深，最多 { $most } 层
graph-dot-operators = `digraph` 的边要写成 `->`，`graph` 的边要写成 `--`

## JSON

graph-not-json = JSON 格式有误
graph-json-forms = 请仿照 `{"{"}"a": ["b", "c"], "b": []{"}"}` 来写；在 Python 中可以用 `json.dumps` 生成
graph-json-a-list = 列表
graph-json-an-object = 对象
graph-json-a-boolean = 真假值 `true` 或 `false`
graph-json-table = 这看起来是一张数据表，而不是邻接表
graph-json-write-records = 请导出为 CSV，或在导出时加上 `orient='records'`
graph-json-list-for-each-node = 这里的列表应与 `nodes` 中的结点一一对应
graph-json-unknown-end = 这条边有一个端点不在 `nodes` 中
graph-json-name-ends-by-id = 请用结点的 `id` 来表示端点
graph-json-no-weight = 这个值不是边权，所以不能把这一层的键当作相邻结点
graph-json-name-ends = 请把两个端点命名为 `source` 和 `target`
graph-json-neither-form = 这些列表既不是边，也不是结点从 0 开始编号的邻接表
graph-json-name-each-node = 请写出每个结点的名称，如 `{"{"}"1": [2, 3]{"}"}`
graph-json-edges-or-neighbours = 无法确定每个列表表示的是一条边，还是某个结点的相邻结点
graph-json-say-columns = 如果是边，请用 `--columns ignored`；如果是相邻结点，请用 `--columns neighbours`
    .page = 如果是边，请把“其余各列”设为“忽略”；如果是相邻结点，请设为“相邻结点”

## The first lines of a list

graph-heading-or-edge = 无法确定第一行是表头还是一条边
graph-counts-or-edge = 无法确定第一行是结点数和边数，还是图本身的内容
graph-say-first-line = 请用 `--first-line header` 或 `--first-line data` 指明
    .page = 请把“第一行”设为“表头”或“数据”
graph-comment-out-lines-above = 请先在它上面各行的开头加上 `# `，再用 `--first-line` 指明
    .page = 请先在它上面各行的开头加上 `# `，再在“第一行”中指明
graph-count-of-cases = 第一行可能是竞赛题输入中的数据组数
graph-keep-one-case = 请删去这一行，只保留一组数据；如果它不是组数，请加上 `--first-line data`
    .page = 请删去这一行，只保留一组数据；如果它不是组数，请把“第一行”设为“数据”
graph-edge-above-heading = 这一行像是一条边，却写在了表头上面
graph-move-below-heading = 请把它移到表头下面，或在行首加上 `# `

## The columns of a list

graph-unknown-ends = 看不出哪两列是边的端点
graph-head-the-ends = 请在最上面加一行表头，把这两列命名为 `source` 和 `target`
graph-index-or-node = 这一列可能是序号，而不是结点
graph-head-each-column = 请给每一列都写上表头，如 `id,source,target`
graph-weight-or-neighbour = 无法确定 { $cell } 是边权还是相邻结点
graph-say-columns = 每条边都只按一步计算，边权请用 `--columns ignored` 忽略；如果是邻接表，请用 `--columns neighbours`；名称含有空格时，请加上双引号
    .page = 每条边都只按一步计算，有边权时请把“其余各列”设为“忽略”；如果是邻接表，请设为“相邻结点”；名称含有空格时，请加上双引号
graph-list-only-names = 请只列出相邻结点的名称
graph-unknown-direction = 从这个值看不出这条边是有向的还是无向的
graph-state-direction = 请写 `Directed` 或 `Undirected`，或用 `--columns ignored` 忽略这一列
    .page = 请写 `Directed` 或 `Undirected`，或把“其余各列”设为“忽略”

## The names in a list

graph-doubtful-colon = 无法确定这个冒号是名称的一部分，还是用来隔开结点和它的相邻结点
graph-say-what-lines-are = 如果每行是一条边，请用 `--columns ignored`；如果是邻接表，请用 `--columns neighbours`
    .page = 如果每行是一条边，请把“其余各列”设为“忽略”；如果是邻接表，请设为“相邻结点”
graph-name-or-edge = 无法确定这是一个名称还是一条边
graph-part-names-alike = 如果是边，请像其他行那样隔开两个名称；如果是一个名称，请加上双引号
graph-names-or-edges = 无法确定每一行是一个名称还是一条边
graph-not-a-name = { $found } 不是名称，所以无法把这些内容当作边的列表
graph-edge-on-each-line-or-quote = 请每行写一条边，如 `a b`；名称含有符号或空格时，请加上双引号
graph-arrow-needs-names = 箭头两侧应各有一个名称
graph-arrow-on-each-line = 请每行写一条边，如 `a -> b`
graph-two-separators = 这一行混用了两种分隔符
graph-quote-names-or-say-neighbours = 请给名称加上双引号；如果是邻接表，请用 `--columns neighbours`
    .page = 请给名称加上双引号；如果是邻接表，请把“其余各列”设为“相邻结点”
graph-name-or-comment = 无法确定这是名称还是注释的开头
graph-quote-name-or-space-comment = 如果是名称，请加上双引号；如果是注释，请在注释符号后加一个空格
graph-name-or-placeholder = 无法确定 { $name } 是名称，还是表示没有结点
graph-quote-name-or-leave-empty = 如果是名称，请加上双引号；如果没有结点，请留空
graph-written-two-ways = { $name } 在别处还有不带 `.0` 的写法
graph-write-one-way = 同一个结点请统一写法；如果是两个不同的结点，请给这一个加上双引号
graph-node-or-remark = 无法确定这是结点还是一句说明的开头
graph-comment-out-remark = 如果是说明，请在行首加上 `# `；如果是结点，请像其他行那样写出它的边
