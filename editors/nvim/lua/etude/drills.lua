-- Which buffers are drills. Only the server knows, and it says so when a file is opened.

local M = {}

---@class etude.Drill
---@field buf integer
---@field client_id integer
---@field folder string
---@field kind string
---@field phase etude.Phase
---@field rubric? etude.Rubric
---@field explain_back? etude.ExplainBack
---@field explanation? string the last one typed, which may have been refused

---@type table<integer, etude.Drill>
M.by_buffer = {}

---@param result etude.Result
---@return string
function M.folder_of(result)
  return vim.fn.resolve(result.drill.folder or vim.fs.dirname(result.drill.file))
end

---@param folder string a drill's
---@param path string
---@return boolean
function M.holds(folder, path)
  return vim.startswith(vim.fn.resolve(vim.fs.dirname(path)) .. "/", folder .. "/")
end

---@param path string a file of a drill
---@return etude.Drill[] drills one for each of its buffers
function M.beside(path)
  return vim.tbl_filter(function(drill)
    return M.holds(drill.folder, path)
  end, vim.tbl_values(M.by_buffer))
end

---@param path string a file of a drill
---@return etude.Drill?
function M.at(path)
  return M.beside(path)[1]
end

---A window of this tab page that shows a drill: the current one, or the previous, or the first.
---@return integer?
function M.window()
  local wins = { vim.api.nvim_get_current_win(), vim.fn.win_getid(vim.fn.winnr("#")) }
  return vim.iter(vim.list_extend(wins, vim.api.nvim_tabpage_list_wins(0))):find(function(win)
    return win ~= 0 and M.by_buffer[vim.api.nvim_win_get_buf(win)] ~= nil
  end)
end

---@return etude.Drill?
function M.on_screen()
  local win = M.window()
  return win and M.by_buffer[vim.api.nvim_win_get_buf(win)]
end

return M
