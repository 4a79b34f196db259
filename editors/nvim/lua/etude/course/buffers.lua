-- Attaches the server to a course's files, which lie outside any practice workspace.

local client = require("etude.client")
local options = require("etude.options")

local M = {}

---@param path string
---@return boolean
function M.is_answers(path)
  return vim.endswith(path:lower(), "_answers.py")
end

---The server adds to these, so it must see their unsaved text.
---@param path string
---@return boolean
local function is_written_to(path)
  return M.is_answers(path) or vim.fs.basename(path) == "WALKTHROUGH_REVIEW.md"
end

---@param buf integer
local function attach_if_started(buf)
  local path = vim.api.nvim_buf_get_name(buf)
  if is_written_to(path) and vim.uv.fs_stat(vim.fs.dirname(path) .. "/.etude-course") then
    client.attach_anywhere(buf)
  end
end

---@param attach fun(buf: integer)
local function for_each_loaded(attach)
  for _, buf in ipairs(vim.api.nvim_list_bufs()) do
    if vim.api.nvim_buf_is_loaded(buf) and is_written_to(vim.api.nvim_buf_get_name(buf)) then
      attach(buf)
    end
  end
end

function M.attach_all()
  for_each_loaded(client.attach_anywhere)
end

function M.enable()
  vim.api.nvim_create_autocmd("FileType", {
    group = vim.api.nvim_create_augroup("etude.course", {}),
    pattern = { "python", "markdown" },
    callback = function(event)
      attach_if_started(event.buf)
    end,
  })
  for_each_loaded(attach_if_started)
end

---The server sends an answers file's diagnostics, if only an empty list, whenever its walkthrough changes.
---@param uri string
---@param client_id integer
function M.hear_of(uri, client_id)
  local session = vim.lsp.get_client_by_id(client_id)
  local buf = M.is_answers(uri) and vim.uri_to_bufnr(uri)
  if not (session and buf and session.attached_buffers[buf]) then
    return
  end
  if vim.b[buf].etude_course ~= client_id then
    vim.b[buf].etude_course = client_id
    if options.get("diagnostic_lines") then
      require("etude.ui.diagnostics").enable(client_id)
    end
    if options.get("code_lenses") then
      require("etude.ui.lenses").enable(buf)
    end
  end
  require("etude.ui.lenses").refresh(buf, session)
end

return M
