-- The split beside a drill, which shows one page at a time: a lesson, a judge drill's review, or the feedback.

local drills = require("etude.drills")
local windows = require("etude.ui.windows")

local M = {}

-- Below this, two columns of text would both be too narrow.
local side_by_side_width = 150

---@type { buf: integer, folder?: string }?
local shown

---@param unless_of? string a file of the drill whose page may stay
function M.close(unless_of)
  if shown and not (unless_of and shown.folder and drills.holds(shown.folder, unless_of)) then
    windows.close(shown.buf)
    shown = nil
  end
end

---@param file string
---@param folder? string the drill's
---@param title string
---@param share? number how much of the drill's height it takes; half by default
function M.open(file, folder, title, share)
  local buf = windows.buffer_of(file)
  if shown and shown.buf ~= buf then
    M.close()
  end
  shown = { buf = buf, folder = folder }
  if windows.showing(buf) then
    return
  end
  vim.bo[buf].swapfile = false
  vim.fn.bufload(buf)
  -- A drill that has just been opened may not be known as one yet.
  local in_drill = folder and drills.holds(folder, vim.api.nvim_buf_get_name(0)) and not vim.b.etude_aside
  local beside = in_drill and vim.api.nvim_get_current_win() or drills.window()
  local wide = vim.api.nvim_win_get_width(beside or 0) >= side_by_side_width
  local height = share and not wide and math.max(math.floor(vim.api.nvim_win_get_height(beside or 0) * share), 1) or nil
  local win = windows.open_aside(buf, { win = beside or -1, split = wide and "right" or "below", height = height })
  if win then
    vim.wo[win][0].statusline = " " .. title .. "  %P%=CTRL-W w switches windows · q here closes "
  end
end

return M
