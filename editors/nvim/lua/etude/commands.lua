-- The one table behind dispatch, completion, the <Plug> mappings, code lenses and code actions.

---@class etude.Command
---@field flags? table<string, "string"|"words"|"integer"|"switch"> `words` run up to the next flag
---@field bare? string the argument that words without a flag give
---@field ask? "confidence"|"score"|"consent"|"policy"|"kind" the function of etude.ui.prompt that completes the arguments
---@field follow? "hint"|"explain"|"profile"|"reflect" the function of etude.follow_up that sees the result first
---@field show? "message"|"status"|"schedule"|"catalogue"|"diagnosis"|"lesson"|"assessment"|"recording"|"overview"|"charts" in etude.present; `drill` by default
---@field briefs? boolean whether it opens a drill, whose contract is then shown
---@field feedback? boolean whether the result's feedback is to be opened
---@field rubric? boolean whether a judge drill's review is to be opened
---@field cursor? boolean whether `line` is the cursor's by default
---@field writes? boolean whether the drill's buffers are written afterwards
---@field workspace? boolean whether it is about the workspace, whichever of its files is at hand
---@field project? boolean whether it is about the function under the cursor, in a project of the learner's
---@field slow? boolean whether its steps are shown, and it can be cancelled
---@field turn? boolean whether its result is the partner's, which may hold a question
---@field run? fun() set if the command is not the server's

---@type table<string, etude.Command>
return {
  init = { bare = "dir", show = "message" },
  trust = { bare = "dir", show = "message" },
  doctor = { show = "diagnosis" },
  next = {
    flags = {
      module = "string",
      tier = "string",
      language = "string",
      drill = "string",
      seed = "integer",
      policy = "string",
    },
    feedback = true,
    briefs = true,
  },
  own = {
    flags = { kind = "string", call = "words", line = "integer", seed = "integer", yes = "switch" },
    bare = "kind",
    ask = "kind",
    project = true,
    slow = true,
    briefs = true,
  },
  import = { bare = "dir", slow = true, show = "message" },
  resume = { workspace = true, briefs = true },
  check = {},
  submit = { flags = { confidence = "integer" }, bare = "confidence", ask = "confidence", writes = true, rubric = true },
  hint = { flags = { yes = "switch" }, follow = "hint" },
  mark = {
    flags = { line = "integer", text = "string", remove = "switch", none = "switch" },
    bare = "text",
    cursor = true,
  },
  score = { flags = { met = "string", criterion = "integer" }, bare = "met", ask = "score", feedback = true },
  replay = { flags = { schedule = "string" } },
  explain = {
    flags = { text = "string", skip = "switch", predict = "string", score = "integer" },
    bare = "text",
    follow = "explain",
    feedback = true,
  },
  feedback = { feedback = true, rubric = true },
  reveal = { flags = { yes = "switch" }, ask = "consent", feedback = true },
  skip = {},
  reset = { writes = true },
  restore = { writes = true },
  transfer = { briefs = true },
  teach = { flags = { module = "string" }, bare = "module", briefs = true },
  assess = { flags = { full = "switch", skip = "switch" }, show = "assessment" },
  lesson = { flags = { module = "string", tier = "string" }, bare = "module", show = "lesson" },
  declare = { flags = { policy = "string" }, bare = "policy", ask = "policy" },
  decline = { show = "message" },
  profile = { flags = { goal = "words", field = "words", languages = "words" }, follow = "profile", show = "message" },
  reflect = { flags = { ratings = "string" }, bare = "ratings", follow = "reflect", show = "message" },
  roadmap = { flags = { from = "string", add = "switch" }, bare = "from", turn = true },
  ready = { flags = { answer = "string", skip = "switch" }, bare = "answer", turn = true },
  stuck = { flags = { answer = "string" }, bare = "answer", turn = true },
  pair = { flags = { answer = "string", call = "words", skip = "switch" }, bare = "answer", turn = true },
  focus = { flags = { off = "switch" }, turn = true },
  gate = { flags = { answer = "string", skip = "switch" }, bare = "answer", turn = true },
  teachback = { flags = { form = "string", topic = "words", answer = "string" }, bare = "answer", turn = true },
  note = { flags = { concept = "string" }, bare = "concept", turn = true },
  wrap = { flags = { answer = "string", skip = "switch" }, bare = "answer", turn = true },
  step = { flags = { at = "integer" }, bare = "at", show = "recording" },
  today = { workspace = true, show = "overview" },
  report = { workspace = true, show = "charts" },
  status = { show = "status" },
  due = { show = "schedule" },
  list = { show = "catalogue" },
  course = {
    run = function()
      require("etude.course").line("")
    end,
  },
  cancel = {
    run = function()
      require("etude.ui.progress").cancel()
    end,
  },
  task = {
    run = function()
      require("etude.ui.task").toggle()
    end,
  },
  output = {
    run = function()
      require("etude.ui.panel").toggle()
    end,
  },
}
