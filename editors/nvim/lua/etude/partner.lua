-- Shows the partner's side of a conversation, and asks its question.

local message = require("etude.ui.message")
local panel = require("etude.ui.panel")
local prompt = require("etude.ui.prompt")

local M = {}

---@param ask etude.Ask
---@param news string
---@return string
local function unanswered(ask, news)
  local lines = { news, prompt.with_choices(ask.question, ask.choices or {}, 1) }
  local ways = (":Etude %s asks again"):format(ask.command)
  table.insert(lines, ways .. (ask.skips and (", and :Etude %s --skip skips it."):format(ask.command) or "."))
  return vim.trim(table.concat(lines, "\n"))
end

---@param ask etude.Ask
---@param news string what the partner said before it
---@param draft? string an answer that was turned down
---@param send etude.Send
function M.ask(ask, news, draft, send)
  -- A learner who has gone on typing must not answer by accident.
  if vim.api.nvim_get_mode().mode ~= "n" then
    return message.show(unanswered(ask, news))
  end
  local question = vim.trim(news .. "\n" .. ask.question)
  ---@param answer? string|integer
  local function reply(answer)
    if answer == "" and ask.skips or not answer and ask.command == "ready" then
      send({ skip = true })
    elseif answer and answer ~= "" then
      send({ answer = tostring(answer) })
    else
      message.show(unanswered(ask, news))
    end
  end
  if vim.deep_equal(ask.choices, { "yes", "no" }) then
    ask.choices = nil -- they are keys, and not numbers
    reply(prompt.yes_or_no(question))
  elseif ask.choices then
    reply(prompt.number(question, ask.choices, 1, ask.command == "ready" and "or Esc to wave it away" or "or Esc"))
  else
    panel.ask(question)
    prompt.text(ask.skips and "Answer, or Enter to skip: " or "Answer: ", draft, function(text)
      reply(text and vim.trim(text))
    end)
  end
end

return M
