// Every phrase of the page, in English and in Chinese. `{0}` is the first argument.

/** @satisfies {Record<string, [string, string]>} */
const PHRASES = {
  otherLanguage: ["中文", "English"],
  theme: ["Light / dark", "浅色 / 深色"],
  welcome: ["See how a breadth-first search finds the shortest way", "看广度优先搜索如何找到最短解"],
  invitation: [
    "Pick a puzzle. Watch it searched, play it with hints, or look at the map of all its states.",
    "选一道题：观看搜索过程、在提示下亲手求解，或查看全部状态的地图。",
  ],
  classics: ["The ten classic problems", "十道经典题"],
  more: ["More puzzles", "更多谜题"],
  files: ["Puzzle files", "谜题文件"],
  own: ["Your own", "你自己的题目"],
  edit: ["Edit", "编辑"],
  watch: ["Watch", "观看"],
  play: ["Play", "动手"],
  map: ["Map", "地图"],
  goalIs: ["Goal: {0}", "目标：{0}"],
  noGoal: ["No goal: the search spreads as far as it can", "没有目标：搜索会尽量扩展"],
  working: ["Searching…", "搜索中…"],
  board: ["Board", "棋盘"],

  wall: ["Wall", "墙"],
  stone: ["Stone", "石头"],
  grass: ["Grass", "草"],
  start: ["Start", "起点"],
  goal: ["Goal", "目标"],
  erase: ["Erase", "擦除"],
  clear: ["Clear", "清空"],
  shuffle: ["Shuffle", "打乱"],
  rows: ["Rows", "行数"],
  columns: ["Columns", "列数"],
  months: ["Months", "月数"],
  jug: ["Jug {0}", "杯 {0}"],
  diagonal: ["Diagonal steps", "允许斜走"],
  puzzle: ["Puzzle", "谜题"],
  level: ["Level", "关卡"],
  metric: ["Metric", "计步方式"],
  fileText: ["Puzzle file", "谜题文件"],
  loadFile: ["Load a puzzle file", "载入谜题文件"],
  paste: ["Paste contest input", "粘贴竞赛输入"],
  problem: ["Problem", "题目"],
  input: ["Input", "输入"],
  open: ["Open", "打开"],
  showError: ["Go to line {0}", "转到第 {0} 行"],
  drawHelp: [
    "Click or drag to draw. With the keyboard: arrows, then Space.",
    "点击或拖动即可绘制。键盘：方向键移动，空格键绘制。",
  ],
  dragHelp: [
    "Drag a piece onto another to swap them. With the keyboard: arrows, and Space on each.",
    "把一块拖到另一块上即可交换。键盘：方向键移动，在两块上各按一次空格。",
  ],
  stateCount: ["States: {0}", "状态数：{0}"],

  run: ["Run", "播放"],
  pause: ["Pause", "暂停"],
  back: ["Back", "后退"],
  step: ["Step", "单步"],
  nextLayer: ["Next layer", "下一层"],
  toEnd: ["Skip to the end", "跳到结尾"],
  speed: ["Steps a second", "每秒步数"],
  progress: ["Step of the search", "搜索进度"],
  oneEnd: ["From one end: {0} states", "单向搜索：{0} 个状态"],
  bothEnds: ["From both ends: {0} states", "双向搜索：{0} 个状态"],
  onlyOneEnd: [
    "This puzzle is searched from one end: its moves cannot be undone, or its goals cannot be listed.",
    "此题只能单向搜索：操作不可逆，或目标状态无法列出。",
  ],
  layer: ["Layer", "层"],
  reached: ["Reached", "已到达"],
  queue: ["Queue", "队列"],
  queueFront: ["Queue, front first", "队列（队首在前）"],
  currentLayer: ["Current layer ({0})", "当前层（{0}）"],
  newest: ["Reached, newest first", "已到达（最新的在前）"],
  expanding: ["Expanding", "正在扩展"],
  fromGoal: ["From the goal", "来自目标"],
  ready: ["The start is in the queue.", "起点已入队。"],
  expanded: ["Took this state from the queue. New states: {0}", "从队列取出此状态。新状态：{0}"],
  solvedIn: ["Solved. The fewest moves: {0}", "已求解。最少步数：{0}"],
  unsolvable: ["Unsolvable: the queue ran empty.", "无解：队列已空。"],
  spread: ["Done. The last layer: {0}", "完成。最后一层：{0}"],
  cutShort: [
    "Stopped at the playground's limit. A solution needs {0} moves or more.",
    "已达到演示上限。若有解，至少需要 {0} 步。",
  ],

  toGo: ["Moves to the goal: {0}", "距目标还有 {0} 步"],
  atLeast: ["Moves to the goal: {0} or more", "距目标至少 {0} 步"],
  arrived: ["Solved!", "完成！"],
  deadEnd: ["✕ Dead end: no goal can be reached", "✕ 死路：无法到达目标"],
  explore: ["Explore freely", "自由探索"],
  hint: ["Hint", "提示"],
  takeHint: ["Make that move", "走这一步"],
  undo: ["Undo", "撤销"],
  restart: ["Restart", "重来"],
  made: ["Moves made", "已走步数"],
  fewest: ["Fewest possible", "最少步数"],
  moves: ["Moves", "可走的步"],
  playHelp: [
    "Click or drag on the board, or use the buttons. Keys: arrows, 1–9, H for a hint, Z to undo.",
    "点击或拖动棋盘，或使用按钮。按键：方向键、1–9，H 提示，Z 撤销。",
  ],

  states: ["States", "状态数"],
  fromStart: ["From the start", "距起点"],
  toGoal: ["To the goal", "距目标"],
  playHere: ["Play from here", "从这里开始"],
  zoomIn: ["Zoom in", "放大"],
  zoomOut: ["Zoom out", "缩小"],
  fit: ["Show all", "显示全部"],
  state: ["State", "状态"],
  shortest: ["Shortest paths", "最短路径"],
  dead: ["Dead end", "死路"],
  graph: ["Map of the states", "状态地图"],
  mapHelp: [
    "Each column is a layer. Click a state, or use the arrows, to stand on it. Drag and scroll to move about.",
    "每一列是一层。点击状态或用方向键站上去；拖动、滚动可平移缩放。",
  ],
  tooMany: [
    "The map shows up to {0} states. Here is how many lie in each layer.",
    "地图最多显示 {0} 个状态。下面是每一层的状态数。",
  ],
  firstLayers: ["These are the first layers only.", "这里只有最初的几层。"],
};

/** @type {Record<string, string>} */
const CHINESE_TITLES = {
  "more-tiles": "十五数码",
  "more-pancake": "煎饼排序",
  "more-burnt-pancake": "焦煎饼排序",
  "more-lrx": "LRX 置换",
  "more-topspin": "旋转盘",
  "more-hanoi": "汉诺塔",
  "more-maze": "大迷宫",
  "more-stones": "落石：后退一步",
  "more-rush-hour": "塞车时间",
  "more-blocks": "华容道",
  "more-graph": "图：电车线路",
  "more-sokoban": "推箱子",
  "file-bloxorz": "翻滚方块",
  "file-flood": "颜色填充",
  "file-ice": "冰面滑行",
  "file-keys-and-doors": "钥匙与门",
  "file-sokoban": "推箱子（规则文件）",
  "file-tilt": "倾斜棋盘",
  "file-water-sort": "倒水分色",
  "file-frogs-and-toads": "青蛙过河",
  "file-jugs": "倒水",
  "file-knight": "骑士之旅",
  "file-lights-out": "关灯游戏",
  "file-magic-board": "魔板",
  "file-missionaries": "传教士与野人",
  "file-peg-solitaire": "三角孔明棋",
  "file-wolf-goat-cabbage": "狼、羊和白菜",
};

/** @returns {boolean} */
export function isChinese() {
  return document.documentElement.lang.startsWith("zh");
}

/**
 * @param {keyof typeof PHRASES} key
 * @param {(string | number)[]} values
 * @returns {string}
 */
export function say(key, ...values) {
  return PHRASES[key][isChinese() ? 1 : 0].replace(/\{(\d)\}/g, (_, index) => values[index].toLocaleString("en"));
}

/**
 * @param {import("./api.js").Card} card
 * @returns {string}
 */
export function titleOf(card) {
  return (isChinese() && (card.chinese ?? CHINESE_TITLES[card.id])) || card.title;
}
