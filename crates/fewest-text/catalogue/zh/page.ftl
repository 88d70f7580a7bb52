# The page fills these in itself, so they hold only text, variables and AMOUNT.

## The gallery, the heading and notices

page-other-language = English
page-theme = 浅色 / 深色
page-welcome = 看广度优先搜索如何找到最短解
page-invitation = 选一道题，观看搜索过程，借助提示亲手求解，或在地图上查看它的全部状态。
page-classics = 十道经典题
page-more = 更多谜题
page-files = 谜题文件
page-own = 你自己的题目
page-resume = 接着上次继续
page-edit = 编辑
page-watch = 观看
page-play = 动手
page-map = 地图
page-goal-is = 目标：{ $goal }
page-goal-like = 目标，例如：{ $goal }
page-goal-condition = 目标：满足以下条件的任一状态：
page-or = 或
page-no-goal = { $reason }，因此搜索会尽可能向外扩展
page-depth-is = 深度上限：{ $depth }
page-working = 搜索中…
page-board = 棋盘
page-loading = 加载中…
page-stop = 停止
page-stopped-by-you = 搜索已手动停止。
page-bad-state = 网址中的状态不属于此谜题，已回到起点。
page-again = 重试
page-and-more = …另有 { $count } 个
page-comma = ，
page-unreachable = 引擎没有响应。如果本页是通过 fewest serve 打开的，请确认它仍在运行。当前内容不会丢失，页面会自动重试。
page-engine-failed = 引擎处理此请求时出错（{ $cause }）。
page-too-long = 内容超过了 { $limit } MiB 的上限。更大的文件请用 fewest 命令处理。
page-too-large-to-share = 内容太大，放不进网址，只保留在此标签页中。
page-too-large-to-keep = 内容太大，网址和标签页都无法保存，刷新后会丢失。
page-judge-output = 评测程序对整个输入的输出
page-case-of = 第几组（共 { $cases } 组）
page-show-case = 查看该组
page-edited-since = 当前谜题已经修改过，与输入中的那组数据不再相同。
page-undrawn = 这组数据无法画出。

## Edit

page-wall = 墙
page-stone = 石头
page-grass = 草
page-start = 起点
page-goal = 目标
page-erase = 擦除
page-clear = 清空
page-shuffle = 打乱
page-rows = 行数
page-columns = 列数
page-months = 月数
page-jug = 杯 { $letter }
page-diagonal = 允许斜走
page-puzzle = 谜题
page-level = 关卡
page-metric = 计步方式
page-file-text = 谜题文件
page-load-file = 载入谜题文件
page-paste = 粘贴竞赛输入
page-problem = 题目
page-input = 输入
page-open = 打开
page-show-error = 转到第 { $line } 行
page-draw-help = 点击或拖动即可绘制。键盘：方向键移动，空格键绘制。
page-drag-help = 把一块拖到另一块上即可交换。键盘：方向键移动，在两块上各按一次空格。
page-state-count = 状态数：{ $count }。
page-redo = 重做
page-straighten = 关闭斜走
page-unlimit = 取消深度上限
page-out-of-range = 未生效：请输入 { $min } 到 { $max } 之间的整数。
page-read-as = 已按 { $kind } 格式读取；如需指定格式，请在文件名前加上 maze:、stones:、sokoban:、blocks: 或 graph:。

## Watch

page-run = 播放
page-pause = 暂停
page-back = 后退
page-step = 单步
page-next-line = 下一行
page-speed = 每秒行数
page-next-layer = 下一层
page-to-end = 跳到结尾
page-progress = 搜索进度
page-one-end = 单向搜索：{ $count } 个状态
page-both-ends = 双向搜索：{ $count } 个状态
page-only-one-end = 此题只能单向搜索：操作不可逆，或目标状态无法列出。
page-layer = 层
page-reached = 已到达
page-queue = 队列
page-queue-front = 队列，队首在前（{ $count }）
page-start-queue = 起点一侧的队列（{ $count }）
page-goal-queue = 目标一侧的队列（{ $count }）
page-tree = 搜索树
page-tree-help = 每个状态都标有距离。操作被划掉，表示它得到的状态之前已经到达过。
page-branch-only = 树已经太大，画不下了。这里只显示正在扩展的分支。
page-step-back = 后退一步
page-expanding = 正在扩展
page-ready = 起点已入队。
page-did-take = 取出队首状态，它的距离是 { $distance }。
page-did-try = 尝试操作：{ $move }。
page-did-try-back = 尝试从目标一侧后退一步。
page-did-meet = 另一侧已经到达过这个状态，两侧相遇了。
page-did-not-meet = 另一侧还没有到达过这个状态。
page-was-reached = 这个状态已经到达过，跳过。
page-is-new = 这是一个新状态。
page-did-mark = 把它的距离标为 { $distance }。
page-did-append = 把它加入队尾。
page-did-test-goal = 它是目标吗？
page-expanded = 此状态的所有操作都已试过，得到 { $count } 个新状态。
page-solved-in = 已求解。最少步数：{ $length }
page-unsolvable = 无解：{ $reason }。
page-explored = 所有状态都已到达。最后一层：{ $depth }
page-none-within = 在深度上限 { $depth } 以内没有解。
page-at-depth-limit = 已在深度上限 { $depth } 处停止。
page-stopped = 已停止：{ $reason }。
page-at-least = 若有解，至少需要 { $length } 步。
page-replay-ends = 回放到此为止，共 { $count } 个状态；引擎会继续搜索，但不再回放。
page-sum = 两侧相遇：距起点 { $near } + 1 + 距目标 { $far } = { $length } 步。
page-first-moves = 这里只列出 { $length } 步中的前 { $count } 步。

## Play

page-to-go = 距目标还有 { $distance } 步
page-measuring = 距目标的步数：搜索中…
page-dead-end = ✕ 死路：{ $reason }
page-take-hint = 走这一步
page-no-moves = 当前无步可走。
page-arrived = 完成！
page-explore = 自由探索
page-hint = 提示
page-undo = 撤销
page-restart = 重来
page-made = 已走步数
page-fewest = 最少步数
page-fewest-here = 从本次出发点算起的最少步数
page-moves = 可走的步
page-help-press = 点击格子即可走对应的一步。
page-help-drag = 把棋子拖到它要去的位置。
page-help-pour = 把一个杯子拖到另一个上（或依次点击两者）即可倒水。
page-help-taps = + 装满，− 倒空。
page-help-pile = 点击一张煎饼，即可把它和上面的全部翻转。
page-help-pegs = 从一根柱子拖到另一根（或依次点击两者）。
page-help-node = 点击相邻的结点。
page-help-row = 点击一行即可改变它。
page-help-cross = 点击要过河的角色，或把它拖到对岸。
page-help-board = 每位乘客点击一次，再点击对岸。
page-keys = 按键：{ $keys }。
page-key-arrows = 方向键
page-key-numbers = { $numbers } 选择操作
page-key-hint = H 提示
page-key-undo = Z 撤销

## Map

page-states = 状态数
page-from-start = 距起点
page-to-goal = 距目标
page-play-here = 从这里开始
page-zoom-in = 放大
page-zoom-out = 缩小
page-fit = 显示全部
page-state = 状态
page-shortest = 最短路径
page-dead = 死路
page-unknown = 未知
page-graph = 状态地图
page-map-help = 每一列是一层。点击或用方向键选中状态；拖动可平移，滚动可缩放。
page-too-many = 状态不超过 { $most } 个，且能在限定时间内搜完，才能画出地图。下面是每一层的状态数。
