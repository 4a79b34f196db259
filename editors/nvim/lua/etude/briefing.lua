-- What the learner is shown before starting a drill: its contract, and a module's lesson.

local drills = require("etude.drills")

local M = {}

---The folders of the drills that the server has spoken of.
---@type table<string, true>
local known = {}

---The folder of a drill that was briefed before it got its winbar, which scrolls it again.
---@type string?
local briefed

---It is kept on disk, so that starting Neovim again does not bring the lesson back.
---@param folder string the drill's
---@return boolean
local function is_first_showing(folder)
  local file = vim.fs.joinpath(vim.fn.stdpath("state") --[[@as string]], "etude-lessons")
  if vim.fn.filereadable(file) == 1 and vim.list_contains(vim.fn.readfile(file), folder) then
    return false
  end
  pcall(vim.fn.mkdir, vim.fs.dirname(file), "p")
  pcall(vim.fn.writefile, { folder }, file, "a")
  return true
end

---The splits scroll the task out of view. Neovim goes only as far up as leaves the cursor on screen.
---@param folder string the drill's
local function scroll_to_task(folder)
  if drills.holds(folder, vim.api.nvim_buf_get_name(0)) then
    vim.fn.winrestview({ topline = 1 })
  end
end

---@param result etude.Result
---@param news? string
function M.show(result, news)
  require("etude.ui.panel").clear()
  require("etude.ui.message").show_under(result.contract.text, news or "")
  local folder, lesson = drills.folder_of(result), result.lesson
  if lesson and vim.fn.filereadable(lesson.file) == 1 and is_first_showing(folder) then
    require("etude.ui.page").open(lesson.file, folder, "Lesson", 1 / 3)
  end
  scroll_to_task(folder)
  briefed = not drills.at(result.drill.file) and folder or nil
end

---A drill that was issued outside this Neovim, as by `etude-lsp open`, is first heard of when its file is opened.
---@param result etude.Result
---@param trigger string
function M.hear_of(result, trigger)
  local folder = drills.folder_of(result)
  local is_new = not known[folder]
  known[folder] = true
  local drill = drills.on_screen()
  if is_new and trigger == "open" and result.phase == "working" and drill and drill.folder == folder then
    M.show(result)
  elseif trigger == "open" and briefed == folder then
    briefed = nil
    scroll_to_task(folder)
  end
end

return M
