-- Starts the server and talks to it.

local options = require("etude.options")

local M = { name = "etude" }

M.missing = "etude-lsp was not found; see :checkhealth etude"

---@param dispatchers vim.lsp.rpc.Dispatchers
---@return vim.lsp.rpc.PublicClient
function M.spawn(dispatchers)
  if vim.fn.executable(options.server()) == 0 then
    error(M.missing, 0)
  end
  return vim.lsp.rpc.start({ options.server(), "serve" }, dispatchers)
end

---@param buf integer
---@return boolean
local function holds_file(buf)
  return vim.bo[buf].buftype == "" and vim.api.nvim_buf_get_name(buf) ~= ""
end

---@param buf integer
---@return string? root the workspace around a buffer that holds a file
local function root_of(buf)
  if holds_file(buf) then
    return vim.fs.root(buf, vim.lsp.config[M.name].root_markers or {})
  end
end

---@param overrides table
---@param how vim.lsp.start.Opts
---@return integer? client_id
local function start(overrides, how)
  local config = vim.tbl_extend("force", vim.deepcopy(vim.lsp.config[M.name]), overrides)
  how.reuse_client = config.reuse_client
  return vim.lsp.start(config, how)
end

---@param buf integer
local function attach(buf)
  local root = root_of(buf)
  local id = root and start({ root_dir = root }, { bufnr = buf, silent = true })
  if id and vim.endswith(vim.api.nvim_buf_get_name(buf), ".txtar") and options.get("diagnostic_lines") then
    require("etude.ui.diagnostics").enable(id)
  end
end

-- vim.lsp.enable() does not reach the buffers that are open already in every version, or at every stage of startup.
local function attach_open_buffers()
  for _, buf in ipairs(vim.api.nvim_list_bufs()) do
    if vim.api.nvim_buf_is_loaded(buf) then
      attach(buf)
    end
  end
end

---Only beside another server: in a buffer that has none, attaching would take over K.
---@param buf integer
local function attach_to_project(buf)
  if options.get("own_code") and M.is_project_source(buf) then
    M.attach_anywhere(buf)
  end
end

---@param buf integer
---@return integer? client_id
function M.attach_anywhere(buf)
  return start({ workspace_required = false }, { bufnr = buf, silent = true })
end

---@param buf integer
---@return boolean
function M.is_project_source(buf)
  local is_source = vim.list_contains({ "python", "go", "typescript" }, vim.bo[buf].filetype)
  return is_source and holds_file(buf) and not root_of(buf)
end

function M.enable()
  vim.lsp.enable(M.name)
  -- That waits for a filetype, and Neovim knows none for an author's drill file.
  vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile", "BufFilePost" }, {
    group = vim.api.nvim_create_augroup("etude.authoring", {}),
    pattern = "*.txtar",
    callback = function(event)
      attach(event.buf)
    end,
  })
  vim.api.nvim_create_autocmd("LspAttach", {
    group = vim.api.nvim_create_augroup("etude.projects", {}),
    callback = function(event)
      if (vim.lsp.get_client_by_id(event.data.client_id) or M).name ~= M.name then
        attach_to_project(event.buf)
      end
    end,
  })
  attach_open_buffers()
end

---@return vim.lsp.Client?
local function running()
  return vim.iter(vim.lsp.get_clients({ name = M.name })):find(function(client)
    return not client:is_stopped()
  end)
end

---The running client, or else a new one, even outside a workspace.
---@return vim.lsp.Client? client, string? problem
function M.get()
  if vim.fn.executable(options.server()) == 0 then
    return running(), M.missing
  end
  attach_open_buffers()
  local id = start({ workspace_required = false }, { attach = false, silent = true })
  local client = id and vim.lsp.get_client_by_id(id)
  if client then
    vim.wait(10000, function()
      return client.initialized or client:is_stopped()
    end, 5)
  end
  return running(), "etude-lsp did not start; see :checkhealth etude"
end

---Runs a read-only command without a session, for callers that must answer at once.
---@param name "list"|"doctor"
---@return table? result, string? problem
function M.cli(name)
  local ran, process = pcall(vim.system, { options.server(), name, "--json" }, { text = true, cwd = root_of(0) })
  if not ran then
    return nil, M.missing
  end
  local done = process:wait(15000)
  local decoded, result = pcall(vim.json.decode, done.stdout or "")
  if not decoded or type(result) ~= "table" then
    return nil, vim.trim(("%s --json gave no result. %s"):format(name, done.stderr or ""))
  end
  return not result.error and result or nil, result.error
end

---What a command is about: this file of a workspace, or else a drill on screen, or else the current folder.
---@param folder_only? boolean
---@return string uri
function M.subject(folder_only)
  local drills = require("etude.drills")
  local buf = vim.api.nvim_get_current_buf()
  if not root_of(buf) or vim.b[buf].etude_aside then
    local win = drills.window()
    if not win then
      return vim.uri_from_fname(vim.fn.getcwd())
    end
    buf = vim.api.nvim_win_get_buf(win)
  end
  return folder_only and vim.uri_from_fname(root_of(buf) or vim.fn.getcwd()) or vim.uri_from_bufnr(buf)
end

return M
