-- Puts a course step's result on screen.

local message = require("etude.ui.message")
local panel = require("etude.ui.panel")
local windows = require("etude.ui.windows")

local M = {}

---@class etude.CourseNews
---@field course? { instructions: string, answers: string, review: string, page: string }
---@field message string
---@field text string
---@field refused? boolean
---@field show_page? boolean
---@field page_line? integer
---@field cursor? { file: string, line: integer, column: integer }
---@field edited? string[]
---@field cells? { start: integer, ["end"]: integer }[]

-- As many rows as a diagnostic shows under its line.
local rows_at_a_cell = 7

---@param cursor { file: string, line: integer, column: integer }
---@param in_split boolean
local function go_to(cursor, in_split)
  local buf = windows.buffer_of(cursor.file)
  vim.bo[buf].buflisted = true
  windows.enter_for(buf)
  if in_split and not windows.showing(buf) then
    require("etude.ui.page").close()
    vim.cmd.split({ mods = { split = "belowright" } })
  end
  vim.api.nvim_win_set_buf(0, buf)
  vim.fn.setcursorcharpos(cursor.line, cursor.column)
  vim.cmd("normal! zz")
end

---@param file string
---@param folder string
---@param line integer
local function show_page(file, folder, line)
  local buf = vim.fn.bufadd(file)
  require("etude.ui.page").open(file, folder, "Section")
  local win = windows.showing(buf)
  if win then
    vim.api.nvim_win_call(win, function()
      vim.cmd("silent edit!")
      vim.bo.modifiable, vim.bo.buflisted = false, false
      vim.fn.winrestview({ lnum = line, topline = line })
    end)
  end
end

---@param news etude.CourseNews
---@return boolean
local function output_is_at_its_cell(news)
  local win = windows.showing(vim.fn.bufadd(news.course.answers))
  return win ~= nil
    and #news.cells == 1
    and #vim.split(vim.trim(news.text), "\n") <= rows_at_a_cell
    and require("etude.options").get("diagnostic_lines")
    and require("etude.ui.diagnostics").is_in_view(win, news.cells[1]["end"])
end

---@param step string
---@param news etude.CourseNews
function M.show(step, news)
  for _, file in ipairs(news.edited or {}) do
    vim.api.nvim_buf_call(vim.fn.bufadd(file), function()
      vim.cmd("silent update")
    end)
  end
  if step == "plan" then
    return require("etude.ui.report").open("Plan · :Etude course next N goes to a section", news.text)
  elseif step == "run" then
    panel.clear()
    panel.set_output(news.text, not output_is_at_its_cell(news))
  elseif news.show_page or news.cursor then
    panel.clear()
  end
  if news.cursor then
    go_to(news.cursor, news.cursor.file == news.course.review)
  end
  if news.show_page then
    show_page(news.course.page, vim.fn.resolve(vim.fs.dirname(news.course.answers)), news.page_line)
  end
  message.show(news.message, news.refused and vim.log.levels.WARN or nil)
end

return M
