-- The split under the drill, for what the learner's code printed and for messages too long for the command line.

local windows = require("etude.ui.windows")

local M = {}

---@type integer?
local buf
local message, output = "", ""
-- A message that is not long, and so was shown elsewhere, is left out.
local message_is_long = false
-- The learner closed the panel, or opened it. Either choice holds until the other.
local dismissed, pinned = false, false
local closing_itself = false
-- A question cannot be scrolled while its answer is awaited, so it gets all the room that it needs.
local asking = false

---@return integer
local function buffer()
  if buf and vim.api.nvim_buf_is_loaded(buf) then
    return buf
  elseif buf and vim.api.nvim_buf_is_valid(buf) then
    vim.api.nvim_buf_delete(buf, { force = true })
  end
  buf = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_name(buf, "etude://output")
  vim.bo[buf].undolevels = -1
  vim.bo[buf].filetype = "etude-output"
  vim.api.nvim_create_autocmd("BufWinLeave", {
    buffer = buf,
    callback = function()
      if not closing_itself then
        -- Putting a message away says nothing about output.
        dismissed, pinned, message_is_long = dismissed or pinned or output ~= "", false, false
      end
    end,
  })
  return buf
end

local function fill()
  local lines = message_is_long and vim.split(message, "\n") or {}
  local heading
  if (output ~= "" and not asking) or #lines == 0 then
    heading = #lines
    table.insert(lines, output == "" and "Your code has printed nothing." or "Your code printed:")
    vim.list_extend(lines, output == "" and {} or vim.split(output:gsub("\r?\n$", ""), "\r?\n"))
  end
  windows.fill_aside(buffer(), lines, { heading })
end

---@param may_open boolean
local function draw(may_open)
  local win = windows.showing(buf)
  if not (pinned or message_is_long or (output ~= "" and not dismissed)) then
    closing_itself = true
    windows.close(buf)
    closing_itself = false
    return
  end
  fill()
  if not win and may_open then
    win = windows.open_aside(buffer(), { split = "below", win = -1, height = 1 })
    if win then
      local wo = vim.wo[win][0]
      wo.winfixheight, wo.winbar = true, ""
    end
  end
  if win and (asking or win ~= vim.api.nvim_get_current_win()) then
    local height = vim.api.nvim_win_text_height(win, {}).all + (vim.go.winbar == "" and 0 or 1)
    vim.api.nvim_win_set_height(win, asking and height or math.min(height, math.floor(vim.o.lines / 3)))
    vim.api.nvim_win_set_cursor(win, { 1, 0 })
    local more = height > vim.api.nvim_win_get_height(win) and "  %P%=CTRL-W b to read on · " or "%="
    vim.wo[win][0].statusline = asking and " Etude" or " Etude" .. more .. ":Etude output hides this "
  end
end

---@param text string
---@param is_news boolean whether it replaces the message, and may open the panel
function M.set_output(text, is_news)
  output, message_is_long = text, message_is_long and not is_news
  asking = asking and message_is_long
  draw(is_news and require("etude.options").get("open_output"))
end

---A long message is the answer to something that the learner did, so it opens even a dismissed panel.
---@param text string
---@param is_long boolean
function M.set_message(text, is_long)
  message, message_is_long, asking = text, is_long, false
  draw(is_long)
end

---@param question string
function M.ask(question)
  message, message_is_long, asking = question, true, true
  draw(true)
end

function M.clear()
  output, message_is_long, asking = "", false, false
  draw(false)
end

function M.toggle()
  if windows.showing(buf) then
    return windows.close(buf)
  end
  dismissed, pinned = false, true
  draw(true)
end

return M
