-- Takes a command from the command line, a code lens or the menu to the server.

local client = require("etude.client")
local commands = require("etude.commands")
local message = require("etude.ui.message")
local progress = require("etude.ui.progress")

local M = {}

---The line in the drill, even from a window beside it.
---@return integer
local function cursor_line()
  return vim.api.nvim_win_get_cursor(require("etude.drills").window() or 0)[1]
end

---@param method vim.lsp.protocol.Method.ClientToServer.Request
---@param params table
---@param on_result fun(result: any)
---@param on_error? fun()
---@param slow? boolean
local function request(method, params, on_result, on_error, slow)
  local session, problem = client.get()
  if not session then
    return message.show(problem or "", vim.log.levels.ERROR)
  end
  params.workDoneToken = slow and progress.begin(session) or nil
  -- No buffer is named, so that the pending changes of every buffer are sent first.
  session:request(method, params, function(err, result)
    progress.finish(params.workDoneToken)
    if not err then
      return on_result(result)
    end
    if on_error then
      on_error()
    end
    message.show(err.message, vim.log.levels.ERROR)
  end)
end

M.request = request

---@param name string
---@param arguments etude.Arguments
---@param contract? string that of a drill whose question this answers, which took its place on screen
local function send(name, arguments, contract)
  local command = commands[name]
  -- Only once the server has answered, or the write could commit with the file's own digit.
  ---@param file string
  local function write(file)
    if command.writes then
      require("etude.save").write_drill(file)
    end
  end
  request("workspace/executeCommand", { command = "etude." .. name, arguments = { arguments } }, function(result)
    local uri = result.drill and vim.uri_from_fname(result.drill.file) or arguments.uri
    ---@param answers etude.Arguments
    local function again(answers)
      send(name, vim.tbl_extend("force", answers, { uri = uri }))
    end
    -- A learner who has gone on typing must not answer a question by accident.
    local may_ask = command.follow and vim.api.nvim_get_mode().mode == "n"
    if may_ask and require("etude.follow_up")[command.follow](result, arguments, again) then
      return
    end
    local present = require("etude.present")
    if command.show then
      return present[command.show](result)
    end
    if result.drill then
      present.drill(result, arguments.score and {} or command.turn and { briefs = true } or command)
      write(result.drill.file)
    elseif contract then
      message.show_under(contract, result.message)
    elseif not result.ask then
      message.show(result.message, result.refused and vim.log.levels.WARN or nil)
    end
    if result.ask then
      local draft = result.refused and arguments.answer --[[@as string]] or nil
      local is_issued = result.drill and result.phase == "working"
      require("etude.partner").ask(result.ask, result.drill and "" or result.message, draft, function(answer)
        answer.uri, answer.form, answer.topic = uri, arguments.form, arguments.topic
        send(result.ask.command, answer, is_issued and result.contract.text .. "\n" .. result.message or nil)
      end)
    end
  end, function()
    write(vim.uri_to_fname(tostring(arguments.uri)))
  end, command.slow)
end

---The server reads a file that it is not attached to from the disk, where its lines may be others.
---@param uri string
---@return boolean
local function is_unseen(uri)
  local buf = vim.uri_to_bufnr(uri)
  return vim.bo[buf].modified and #vim.lsp.get_clients({ name = client.name, bufnr = buf }) == 0
end

---@param name string
---@param arguments etude.Arguments
local function run(name, arguments)
  local command = commands[name]
  require("etude.ui.report").close()
  if command.run then
    return command.run()
  end
  arguments.uri = arguments.uri or command.project and vim.uri_from_bufnr(0) or client.subject(command.workspace)
  if command.project and is_unseen(tostring(arguments.uri)) then
    return message.show("Write the file first.", vim.log.levels.WARN)
  end
  local is_complete = vim.tbl_count(arguments) > 1
  if command.project then
    is_complete, arguments.line = (arguments.kind or arguments.call) ~= nil, arguments.line or vim.fn.line(".")
  end
  if command.cursor and not arguments.none then
    arguments.line = arguments.line or cursor_line()
  end
  if not command.ask or is_complete then
    return send(name, arguments)
  end
  local drill = require("etude.drills").at(vim.uri_to_fname(tostring(arguments.uri)))
  require("etude.ui.prompt")[command.ask](drill, function(answer)
    send(name, vim.tbl_extend("force", arguments, answer))
  end)
end

---Runs a code lens or a code action.
---@param command lsp.Command
function M.offered(command)
  local arguments = (command.arguments or {})[1] or {}
  ---@cast arguments etude.Arguments
  local step = command.command:match("^etude%.course%.(.+)")
  if step then
    return require("etude.course").run(step, vim.deepcopy(arguments))
  end
  run((command.command:gsub("^etude%.", "")), vim.deepcopy(arguments))
end

local function menu()
  local in_project = client.is_project_source(vim.api.nvim_get_current_buf())
  local start = { line = (in_project and vim.fn.line(".") or cursor_line()) - 1, character = 0 }
  request("textDocument/codeAction", {
    textDocument = { uri = in_project and vim.uri_from_bufnr(0) or client.subject() },
    range = { start = start, ["end"] = start },
    context = { diagnostics = {}, triggerKind = vim.lsp.protocol.CodeActionTriggerKind.Invoked },
  }, function(actions)
    vim.ui.select(actions, {
      prompt = "Etude:",
      format_item = function(action)
        return action.command.title
      end,
    }, function(action)
      if action then
        M.offered(action.command)
      end
    end)
  end)
end

---@param line string what follows :Etude
function M.line(line)
  if vim.trim(line) == "" then
    return menu()
  elseif line:match("^%s*course%s") then
    return require("etude.course").line(line:match("course(.*)"))
  end
  local parsed, name, arguments = pcall(require("etude.arguments").parse, line)
  if not parsed then
    return message.show("Etude: " .. name, vim.log.levels.ERROR)
  end
  run(name, arguments)
end

return M
