-- Takes a step of :Etude course to the server.

local buffers = require("etude.course.buffers")
local message = require("etude.ui.message")
local steps = require("etude.course.steps")

local M = {}

local kinds = { "works", "bug", "ambiguous", "missing-context", "suggestion" }
local choices = { kind = kinds, action = { "start", "stop", "restart", "status", "interrupt" } }

---The instructions of the course that was last worked on.
---@type string?
local last

---@param path string
---@return string
local function absolute(path)
  return vim.fs.normalize(vim.fs.abspath((path:gsub("\\ ", " "))))
end

---@param step string
---@return string path
local function subject(step)
  local path = vim.bo.buftype == "" and vim.api.nvim_buf_get_name(0) or ""
  local may_be_new = steps[step].bare == "file" and vim.endswith(path, ".md")
  if buffers.is_answers(path) or vim.endswith(path:lower(), "instructions.md") or may_be_new then
    return path
  end
  return last or vim.fn.getcwd()
end

---@param step string
---@param arguments etude.Arguments
local function send(step, arguments)
  buffers.attach_all()
  local params = { command = "etude.course." .. step, arguments = { arguments } }
  require("etude.dispatch").request("workspace/executeCommand", params, function(news)
    last = news.course and news.course.instructions or last
    require("etude.course.screen").show(step, news)
  end, nil, steps[step].slow)
end

---@param step string
---@param arguments etude.Arguments
function M.run(step, arguments)
  require("etude.ui.report").close()
  if not arguments.uri then
    local path = arguments.file and absolute(tostring(arguments.file)) or subject(step)
    local at_cursor = (step == "run" or step == "note") and path == vim.api.nvim_buf_get_name(0)
    arguments.uri, arguments.file = vim.uri_from_fname(path), nil
    if at_cursor and not arguments.section then
      arguments.line = vim.fn.line(".")
    end
    arguments.answers = arguments.answers and absolute(tostring(arguments.answers))
  end
  if step ~= "note" or arguments.kind then
    return send(step, arguments)
  end
  local number = require("etude.ui.prompt").number("What kind of note?", kinds, 1, "or Esc")
  require("etude.ui.panel").set_message("", false)
  if number then
    send(step, vim.tbl_extend("force", arguments, { kind = kinds[number] }))
  end
end

---@param line string what follows :Etude course
function M.line(line)
  if vim.trim(line) == "" then
    return message.show("Steps of :Etude course: " .. table.concat(M.complete("", {}), ", "))
  end
  -- The parser takes a bare argument to the end of the line, so trailing flags go in front of it.
  local name, bare, flags = line:match("^%s*(%S+)%s+([^-].-)%s+(%-%-%a.*)$")
  local parsed, step, arguments = pcall(require("etude.arguments").parse, name and name .. " " .. flags or line, steps)
  if not parsed then
    return message.show("Etude course: " .. step, vim.log.levels.ERROR)
  elseif name and not steps[step].bare then
    return message.show("Etude course: unexpected " .. bare, vim.log.levels.ERROR)
  elseif name then
    arguments[steps[step].bare] = steps[step].bare == "section" and tonumber(bare) or bare
  end
  M.run(step, arguments)
end

---@param lead string
---@param words string[] those between `course` and `lead`
---@return string[]
function M.complete(lead, words)
  local step, candidates = steps[words[1]] or {}, {}
  if #words == 0 then
    candidates = vim.tbl_keys(steps)
  elseif vim.startswith(lead, "-") then
    for flag in pairs(step.flags or {}) do
      table.insert(candidates, "--" .. flag)
    end
  elseif words[#words] == "--answers" or (#words == 1 and step.bare == "file") then
    return vim.fn.getcompletion(lead, "file")
  elseif #words == 1 then
    candidates = choices[step.bare] or {}
  end
  return vim.fn.sort(vim.tbl_filter(function(candidate)
    return vim.startswith(candidate, lead)
  end, candidates))
end

return M
