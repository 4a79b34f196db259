-- The window beside a drill that keeps its task, its opened rungs and its feedback in view.

local drills = require("etude.drills")
local windows = require("etude.ui.windows")

local M = {}

---The newest result of each drill, by its folder.
---@type table<string, etude.Result>
local results = {}

---@type integer?
local buf

---@param result? etude.Result
---@return string[][] parts each a heading and its text
local function parts_of(result)
  if not result then
    return { { "No drill is open", ":Etude next gives one." } }
  end
  local parts = { { result.drill.title, result.task .. "\n\n" .. result.contract.text } }
  for index, hint in ipairs(result.hints) do
    table.insert(parts, { ("Hint %d of %d"):format(index, result.rungs), hint })
  end
  table.insert(parts, result.feedback and { "Feedback", result.feedback.text } or { "Now", result.message })
  return parts
end

local function fill()
  if not buf or not windows.showing(buf) then
    return
  end
  local lines, headings = {}, {}
  for _, part in ipairs(parts_of(results[(drills.on_screen() or {}).folder or ""])) do
    table.insert(headings, #lines)
    vim.list_extend(lines, vim.split(part[1] .. "\n" .. vim.trim(part[2]) .. "\n", "\n"))
  end
  windows.fill_aside(buf, lines, headings)
end

---@param result etude.Result
function M.hear_of(result)
  -- The mastery gate's result says nothing of its drill.
  if result.task ~= "" then
    results[drills.folder_of(result)] = result
  end
  fill()
end

function M.toggle()
  if windows.showing(buf) then
    return windows.close(buf)
  end
  buf = vim.api.nvim_create_buf(false, true)
  vim.bo[buf].bufhidden, vim.bo[buf].filetype = "wipe", "etude-task"
  local width = math.min(60, math.floor(vim.o.columns * 0.4))
  local win = windows.open_aside(buf, { win = -1, split = "right", width = width })
  if win then
    local wo = vim.wo[win][0]
    wo.winfixwidth, wo.winbar, wo.statusline = true, "", " Task%=:Etude task hides this "
  end
  vim.api.nvim_create_autocmd("BufEnter", { group = vim.api.nvim_create_augroup("etude.task", {}), callback = fill })
  fill()
end

return M
