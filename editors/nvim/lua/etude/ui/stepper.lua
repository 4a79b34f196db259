-- Steps through a recorded run. Its keys and marks last only until the learner leaves it.

local message = require("etude.ui.message")
local windows = require("etude.ui.windows")

local M = {}

local namespace = vim.api.nvim_create_namespace("etude.stepper")

---@type { recording: etude.Recording, buf?: integer, displaced: table[] }?
local current

local moves = { l = 1, h = -1, ["<Right>"] = 1, ["<Left>"] = -1, L = 10, H = -10 }
local keys = vim.list_extend(vim.tbl_keys(moves), { "q", "<Esc>" })

local function leave_buffer()
  local buf = current and current.buf
  if not current or not buf or not vim.api.nvim_buf_is_loaded(buf) then
    return
  end
  vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
  for _, key in ipairs(keys) do
    pcall(vim.keymap.del, "n", key, { buffer = buf })
  end
  vim.api.nvim_buf_call(buf, function()
    vim.iter(current.displaced):each(vim.fn.mapset)
  end)
  current.buf, current.displaced = nil, {}
end

function M.stop()
  leave_buffer()
  current = nil
  vim.api.nvim_create_augroup("etude.stepper", {})
end

---@param buf integer
local function enter_buffer(buf)
  local stepping = assert(current, "no run is being stepped through")
  stepping.buf = buf
  for _, key in ipairs(keys) do
    local theirs = vim.fn.maparg(key, "n", false, true)
    if theirs.buffer == 1 then
      table.insert(stepping.displaced, theirs)
    end
    vim.keymap.set("n", key, function()
      if moves[key] then
        return M.move(moves[key] * vim.v.count1)
      end
      M.stop()
      message.show("")
    end, { buffer = buf, nowait = true, desc = "Step through the run" })
  end
  -- The recording is of the text as it was.
  local group = vim.api.nvim_create_augroup("etude.stepper", {})
  vim.api.nvim_create_autocmd(
    { "TextChanged", "InsertEnter", "BufHidden" },
    { group = group, buffer = buf, callback = M.stop }
  )
end

---@param step { note: string, variables: string[], changed: integer }
---@return table[] lines
local function lines_of(step)
  local lines = step.note ~= "" and { { { "  ┃ " .. step.note, "Special" } } } or {}
  for index, variable in ipairs(step.variables) do
    local is_changed = index <= step.changed
    local text = (is_changed and "  ┃ " or "  │ ") .. vim.fn.strtrans(variable)
    table.insert(lines, { { text, is_changed and "DiagnosticInfo" or "Comment" } })
  end
  return lines
end

---@param by integer
function M.move(by)
  local stepping = assert(current, "no run is being stepped through")
  local recording = stepping.recording
  recording.at = math.max(1, math.min(#recording.steps, recording.at + by))
  local step = recording.steps[recording.at]
  local buf = windows.buffer_of(step.file)
  if buf ~= stepping.buf then
    vim.api.nvim_create_augroup("etude.stepper", {})
    leave_buffer()
    windows.enter_for(buf)
    vim.bo[buf].buflisted = true
    vim.api.nvim_win_set_buf(0, buf)
    enter_buffer(buf)
  end
  local line = math.min(step.line, vim.api.nvim_buf_line_count(buf))
  vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
  vim.api.nvim_buf_set_extmark(buf, namespace, line - 1, 0, { line_hl_group = "Visual", virt_lines = lines_of(step) })
  vim.api.nvim_win_set_cursor(0, { line, 0 })
  vim.cmd("normal! zz")
  local shared = table.concat(step.variables):find("\226\145") and " · ① marks a shared object" or ""
  local text = ("Step %d of %d · l on · h back · q stops%s"):format(recording.at, #recording.steps, shared)
  vim.cmd.redraw()
  vim.api.nvim_echo({ { vim.fn.strcharpart(text, 0, vim.v.echospace) } }, false, {})
end

---@param recording etude.Recording
function M.start(recording)
  M.stop()
  current = { recording = recording, displaced = {} }
  require("etude.ui.page").close()
  require("etude.ui.panel").set_message(recording.call, recording.call ~= "")
  M.move(0)
end

return M
