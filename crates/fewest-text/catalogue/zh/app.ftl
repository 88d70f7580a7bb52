## Limits and proofs

limit-depth = 已达到深度上限
limit-time = 已达到时间上限
limit-interrupted = 搜索被中断
limit-memory = 内存不足：下一步需要 { $needed }，而搜索只能使用 { $budget }
limit-system-memory = 内存不足：系统无法再分配内存
limit-states = 搜索最多只能保存 { GROUPED($most) } 个状态
proof-exhausted = 已搜遍所有能到达的状态，没有一个是目标
proof-empty-queue = 队列已空
proof-without-rotations = { $proof }。未计入：{ $rotations }
rotations-left-out = 整体转动 { $names }；如需使用，请用 --moves 指定
count-about = 约 { $digits } × 10^{ $power }
count-at-most = 至多 { $count }

## Pictures

picture-start = 起点
picture-move = { $number }. { $name }
picture-unsolvable = 无解
picture-to-goal = 到目标的距离
picture-from-goal = 蓝色：从目标一端搜到的状态，按到目标的距离排列
picture-solved = 最少需要 { GROUPED($steps) } 步
picture-after = { GROUPED($steps) } 步之后
picture-at-least = 已停止：至少需要 { GROUPED($moves) } 步
picture-stopped = 因达到上限而停止
picture-states-within = { GROUPED($moves) } 步以内有 { GROUPED($states) } 个状态
picture-graph-too-large = 图太大：.dot 文件最多容纳 { $most } 个状态
picture-draw-first-layers = 请用 `census --max-depth` 只画前几层，或换一种图片格式
picture-unknown-ending = 无法从扩展名判断 { $name } 的图片格式
picture-endings = 请使用 .svg、.png、.gif、.html 或 .dot
picture-no-folder = 文件夹 { $folder } 不存在
picture-create-folder = 请先创建它
picture-over-puzzle = 图片会覆盖谜题文件 { $path }
picture-rename = 请换一个文件名

## The playground

playground-stopped = 已停止：{ $limit }
playground-use-command = 在命令行中运行 fewest 没有这个限制
playground-no-question = 没有这种请求
playground-grid-too-large = 网格太大：演示页面最多显示 { $most } 格
playground-use-picture = 请改用 `fewest solve --picture`
playground-no-case = 输入中没有测试数据
playground-cannot-shuffle = 此谜题无法打乱：从起点到达不了任何有解的状态，或者状态太多，无法全部列出
playground-port-unusable = 无法使用这个端口：{ $cause }
playground-any-port = 请试试 `--port 0`

## The command

error = 错误
warning = 警告：{ $trouble }
cannot-read = 无法读取 { $path }：{ $cause }
cannot-write = 无法写入 { $path }：{ $cause }
cannot-write-output = 无法写出结果：{ $cause }
file-too-large = { $path } 太大，超过了 { $most } 的上限
par-needs-starts = --par 需要从关卡或起点列表中读取标准步数
add-starts = 请加上 --starts
one-process-only = { $option } 只能在单个进程中运行
run-without-mpirun = 请不要通过 mpirun 运行
built-without-mpi = 这个 fewest 编译时没有启用 MPI，每个进程都会把统计完整地做一遍
build-with-mpi = 请加上 `--features mpi` 重新编译
mpi-unusable = 无法启动 MPI
suite-exists = { $path } 已存在
suite-elsewhere = 请换一个文件夹，或先删除旧的测试数据
suite-written = 已将 { GROUPED($count) } 组测试数据写入 { $folder }
suite-catches = 下列测试能查出对应的错误：
suite-by-work = { $tests }（运算量达到 100 倍，答案可能仍然正确）
suite-jointly = { $tests } 中的至少一组
suite-some-orders = { $tests }（只能查出其中一部分写法）
suite-uncaught = 没有找到能查出下列错误的测试。在题目的限制下，这些错误也可能不影响结果：
suite-left-uncaught = 下列错误没有对应的测试：
suite-untried = 没有检验任何错误：每组数据对普通的搜索来说都太大了。
suite-try-all-sizes = 它们可能在其他规模下才会暴露，可以去掉 --size
suite-try-more-tests = 测试的组数太少，放不下找到的全部数据，请增大 --count
check-accepted = 答案正确
check-jury-wrong = 标准答案有误：{ $fault }

## Stress tests

stress-testing = 测试中
stress-shrinking = 发现错误，正在缩小输入
stress-passed = 通过
stress-inputs = { GROUPED($inputs) } 组数据。
stress-inputs-to-limits = { GROUPED($inputs) } 组数据，规模已达题目的上限。
stress-repeated = { $seeds } 个种子中，有 { $repeated } 个生成了重复的数据。
stress-stopped = 已停止
stress-stopped-after = 共 { GROUPED($inputs) } 组数据，已测的 { $passed } 组全部通过。
stress-largest-untried = 规模最大的数据还没有测。
stress-give-longer = 可用 --time-limit 延长时间，或用 --runs 减少组数
stress-wrong = 答案错误
stress-crash = 运行错误
stress-timeout = 超时
stress-flood = 输出过多
stress-still-running = 运行 { $time } 后仍未结束
stress-more-than = 超过了 { $size }
stress-exit-status = 退出码 { $code }
stress-last-words = { $how }：{ $words }
colon = ：
stress-sentence = { $words }。
stress-cause = 原因
stress-input = 输入
stress-right-answer = 一个正确答案
stress-your-answer = 你的程序的答案
stress-nothing = ：空
stress-more-lines = ……另有 { GROUPED($lines) } 行
stress-solution = 一个最短解
stress-solution-length = ，共 { GROUPED($moves) } 步
stress-shrunk-from = 这组数据由 { $command } 缩小而来。
stress-shrunk-from-counterexample = 这组数据由一组专门针对常见错误的数据缩小而来。
stress-from-seed = 这组数据由生成器用种子 { $seed } 生成。
stress-saved = 输入已保存为 { $name }。
stress-not-saved = 无法在当前目录保存输入：{ $cause }。
stress-invalid-input = { $command } 生成的输入不符合题目的要求
stress-our-fault = 这是 fewest 的缺陷；换一个 --seed 即可避开
stress-cannot-run = 无法运行 { $program }：{ $cause }
stress-no-shell = 命令不经过 shell：当前目录下的程序请写成 ./program，每个参数单独写
stress-not-executable = 请给它加上执行权限，或写明解释器，如 `python3 maze.py`

## Stress tests with the user's own generator, reference and checker

outside-bad-command = { $option } 后面没有命令，或者引号没有闭合
outside-word-differs = 输出的第 { $number } 项应为 { $expected }，实际是 { $found }
outside-the-end = （输出结束）
outside-same-inputs = 不论种子是多少，生成器都输出同样的数据
outside-use-the-seed = 种子是它的最后一个参数，请用它来初始化随机数
outside-checker-files = 无法写入检查器要用的文件：{ $cause }
outside-rejected = 未通过检查器的检查
outside-broken = 种子为 { $seed } 时，{ $role }{ $how }
outside-mend-first = 先修好它，才能判断被测程序的对错
outside-generator = 生成器
outside-reference = 参考程序
outside-checker = 检查器
outside-silent = 没有输出
outside-flood = 输出过多
outside-failed = 运行出错：{ $how }
outside-still-running = 运行 { $time } 后仍未结束
outside-rejects-reference = 连参考程序的答案也不接受：{ $verdict }
## Where input comes from

standard-input = 标准输入
