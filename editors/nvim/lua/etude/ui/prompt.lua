-- Asks for what a command still needs. `send` is not called if the learner cancels.

local panel = require("etude.ui.panel")

local M = {}

---@alias etude.Send fun(arguments: etude.Arguments)

---A question is not worth asking in a phase where the server would refuse any answer.
---@param drill? etude.Drill
---@param ... etude.Phase
local function may_be_in(drill, ...)
  return not drill or vim.list_contains({ ... }, drill.phase)
end

local function clear_command_line()
  vim.cmd.redraw()
  vim.api.nvim_echo({ { "" } }, false, {})
end

---@param question string
---@return string key empty after CTRL-C
local function ask_for_key(question)
  vim.cmd.redraw()
  vim.api.nvim_echo({ { question, "Question" } }, false, {})
  local pressed, key = pcall(vim.fn.getcharstr) -- CTRL-C raises an error
  clear_command_line()
  return pressed and key or ""
end

---@param label string
---@param default? string
---@param on_text fun(text?: string) given nothing if the learner cancels
function M.text(label, default, on_text)
  vim.cmd.redraw()
  vim.ui.input({ prompt = label, default = default }, function(text)
    clear_command_line()
    on_text(text)
  end)
end

---@param question string goes to the panel, since it may be longer than the command line
---@param label? string
---@return "yes"|"no"|nil
function M.yes_or_no(question, label)
  panel.ask(question)
  return ({ y = "yes", n = "no" })[ask_for_key((label and label .. " " or "") .. "Press y or n, or Esc."):lower()]
end

---@param question string
---@param choices string[]
---@param first integer the number of the first choice
---@return string
function M.with_choices(question, choices, first)
  local lines = { question }
  for index, choice in ipairs(choices) do
    table.insert(lines, ("  %d. %s"):format(first + index - 1, choice))
  end
  return table.concat(lines, "\n")
end

---@param question string
---@param choices string[]
---@param first integer the number of the first choice
---@param otherwise string what Esc does
---@return integer?
function M.number(question, choices, first, otherwise)
  local last = first + #choices - 1
  panel.ask(M.with_choices(question, choices, first))
  local typed
  if last <= 9 then
    typed = ask_for_key(("Press %d to %d, %s."):format(first, last, otherwise))
  else
    vim.cmd.redraw()
    typed = select(2, pcall(vim.fn.input, ("Type %d to %d, %s: "):format(first, last, otherwise)))
    clear_command_line()
  end
  local number = tonumber(typed:match("^%d+$") or "")
  return number and number >= first and number <= last and math.floor(number) or nil
end

---@param statement string
---@return string? digit
function M.rating(statement)
  panel.ask(statement)
  return ask_for_key("Press 1 (not at all) to 5 (fully), or Esc."):match("^[1-5]$")
end

---@param drill? etude.Drill
---@param send etude.Send
function M.confidence(drill, send)
  if not may_be_in(drill, "working", "revising") then
    return send({})
  end
  local key = ask_for_key("How sure are you? Press 1 (guessing) to 5 (certain), or Esc.")
  if key:match("^[1-5]$") then
    send({ confidence = tonumber(key, 10) })
  end
end

---@param drill? etude.Drill
---@param send etude.Send
function M.score(drill, send)
  local criteria = drill and drill.phase == "explaining" and drill.rubric and drill.rubric.criteria or {}
  for number, criterion in ipairs(criteria) do
    if type(criterion.met) ~= "boolean" then
      local met = M.yes_or_no(("Criterion %d of %d: %s"):format(number, #criteria, criterion.asks))
      return met and send({ criterion = number, met = met })
    end
  end
  send({})
end

---@param question string
---@param choices { name: string, means: string }[]
---@param key string the argument that takes the name
---@param send etude.Send
local function pick(question, choices, key, send)
  local labels = vim.tbl_map(function(choice)
    return choice.name .. ": " .. choice.means
  end, choices)
  local number = M.number(question, labels, 1, "or Esc")
  panel.set_message("", false)
  if number then
    send({ [key] = choices[number].name })
  end
end

---@param _? etude.Drill
---@param send etude.Send
function M.policy(_, send)
  pick("What help does this drill allow?", require("etude.policies"), "policy", send)
end

---@param _? etude.Drill
---@param send etude.Send
function M.kind(_, send)
  pick("How do you want to practise on this function?", require("etude.own_kinds"), "kind", send)
end

---@param drill? etude.Drill
---@param send etude.Send
function M.consent(drill, send)
  if not may_be_in(drill, "working", "revising") then
    return send({})
  end
  M.text("Reveal the answer and end this drill? Type yes: ", nil, function(text)
    if text and vim.trim(text):lower() == "yes" then
      send({ yes = true })
    end
  end)
end

return M
