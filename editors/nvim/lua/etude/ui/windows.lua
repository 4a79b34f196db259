-- Asides are the windows that accompany a drill: the panel and the page.

local M = {}

---@param win integer
local function is_floating(win)
  return vim.api.nvim_win_get_config(win).relative ~= ""
end

---@param win integer
local function is_aside(win)
  return vim.b[vim.api.nvim_win_get_buf(win)].etude_aside == true
end

---@param win integer
local function is_ordinary(win)
  local special = vim.bo[vim.api.nvim_win_get_buf(win)].buftype ~= "" or vim.wo[win].winfixbuf
  return not (special or is_floating(win) or is_aside(win) or vim.wo[win].previewwindow)
end

---@param buf? integer
---@return integer? win the window of this tab page that shows it
function M.showing(buf)
  local win = buf and vim.api.nvim_buf_is_valid(buf) and vim.fn.bufwinid(buf) or -1
  return win ~= -1 and win or nil
end

---@param buf? integer
function M.close(buf)
  for _, win in ipairs(buf and vim.fn.win_findbuf(buf) or {}) do
    pcall(vim.api.nvim_win_close, win, false) -- the last window cannot be closed
  end
end

-- Otherwise :q in the drill would leave the learner in an aside.
local function close_asides_with_last_window()
  local current = vim.api.nvim_get_current_win()
  local others = vim.tbl_filter(function(win)
    return win ~= current and not is_floating(win)
  end, vim.api.nvim_tabpage_list_wins(0))
  if not is_aside(current) and not is_floating(current) and vim.iter(others):all(is_aside) then
    for _, win in ipairs(others) do
      pcall(vim.api.nvim_win_close, win, false)
    end
  end
end

---Opens a split for prose, and leaves the cursor where it is.
---@param buf integer
---@param place vim.api.keyset.win_config
---@return integer? win nothing if there is no room, or the command-line window is open
function M.open_aside(buf, place)
  vim.b[buf].etude_aside = true
  vim.keymap.set("n", "q", "<Cmd>quit<CR>", { buffer = buf, nowait = true, desc = "Close this window" })
  vim.api.nvim_create_autocmd("QuitPre", {
    group = vim.api.nvim_create_augroup("etude.windows", {}),
    callback = close_asides_with_last_window,
  })
  local opened, win = pcall(vim.api.nvim_open_win, buf, false, place)
  if not opened then
    return nil
  end
  local wo = vim.wo[win][0]
  wo.wrap, wo.linebreak, wo.breakindent = true, true, true
  wo.number, wo.relativenumber, wo.list, wo.spell, wo.foldenable = false, false, false, false, false
  wo.signcolumn, wo.colorcolumn = "no", ""
  return win
end

---The buffer of a file that the server names. That quotes a pack's text or the learner's, so it must not set options.
---@param file string
---@return integer
function M.buffer_of(file)
  local buf = vim.fn.bufadd(file)
  vim.bo[buf].modeline = false
  return buf
end

---Replaces the text of an aside that is no file.
---@param buf integer
---@param lines string[]
---@param headings integer[] the lines that are titles, counted from 0
function M.fill_aside(buf, lines, headings)
  local namespace = vim.api.nvim_create_namespace("etude.headings")
  vim.bo[buf].modifiable = true
  vim.api.nvim_buf_set_lines(buf, 0, -1, false, lines)
  vim.bo[buf].modifiable = false
  vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
  for _, line in ipairs(headings) do
    vim.api.nvim_buf_set_extmark(buf, namespace, line, 0, { line_hl_group = "Title" })
  end
end

---Goes to the window in which a drill belongs.
---@param buf integer
function M.enter_for(buf)
  local drill = require("etude.drills").window()
  local preferred = { M.showing(buf) or drill or vim.api.nvim_get_current_win() }
  local win = vim.iter(vim.list_extend(preferred, vim.api.nvim_tabpage_list_wins(0))):find(is_ordinary)
  if win then
    vim.api.nvim_set_current_win(win)
  end
  local holds_unsaved_work = vim.bo.modified and not vim.o.hidden and vim.api.nvim_get_current_buf() ~= buf
  -- A start screen is no ordinary window, but it is there to be replaced.
  local start_screen = vim.bo.buftype == "nofile" and vim.fn.winnr("$") == 1 and not vim.wo.winfixbuf
  if holds_unsaved_work or not (win or start_screen) then
    vim.cmd.split({ mods = { split = "topleft" } })
  end
end

return M
