-- Neovim calls every write manual. This corrects that where it is known to be false, since a manual save may commit.

local drills = require("etude.drills")

local M = {}

local writing_for_command = false

---Whether each drill's last write was a command's, by folder.
---@type table<string, boolean>
local ours = {}

-- True from a key until Neovim next waits for one.
local handling_key = false

local function follow_keys()
  vim.on_key(function()
    handling_key = true
  end, vim.api.nvim_create_namespace("etude.save"))
  vim.api.nvim_create_autocmd("SafeState", {
    group = vim.api.nvim_create_augroup("etude.save", {}),
    callback = function()
      handling_key = false
    end,
  })
end

-- The BufWritePre that asks is one autocommand, so the write came from another if there are two.
local function in_autocommand()
  return #vim.tbl_filter(function(frame)
    return frame.event ~= nil
  end, vim.fn.getstacktrace()) > 1
end

---@param level integer as for debug.getinfo() in the caller
---@return string? bytecode the same for each closure of a function; only for those beside vim.schedule_wrap()
local function core_function_at(level)
  local frame = debug.getinfo(level + 1, "fS")
  if frame and frame.source == debug.getinfo(vim.schedule_wrap, "S").source then
    return string.dump(frame.func)
  end
end

-- A Lua timer leaves no state to ask for. It acts through one of Neovim's two wrappers, so those are sampled.
---@type string[]
local timer_wrappers = {}
local function sample_wrapper()
  timer_wrappers[#timer_wrappers + 1] = core_function_at(2)
end
vim.schedule_wrap(sample_wrapper)()
vim.defer_fn(sample_wrapper, 0)

local function in_timer()
  local level = 1
  while debug.getinfo(level, "f") do
    if vim.list_contains(timer_wrappers, core_function_at(level) or "") then
      return true
    end
    level = level + 1
  end
  return vim.fn.state("c") ~= ""
end

-- A mapping such as <C-s> also writes in Insert mode, and that is manual.
local function between_keys_in_insert_mode()
  return vim.api.nvim_get_mode().mode:match("^[iR]") ~= nil and not handling_key
end

---@param buf integer
---@param client_id integer
---@param group integer
function M.watch(buf, client_id, group)
  follow_keys()
  -- Defined after Neovim's own, so this willSave is the last.
  vim.api.nvim_create_autocmd("BufWritePre", {
    group = group,
    buffer = buf,
    callback = function()
      local client, uri = vim.lsp.get_client_by_id(client_id), vim.uri_from_bufnr(buf)
      ours[drills.by_buffer[buf].folder] = writing_for_command
      if client and (writing_for_command or in_autocommand() or in_timer() or between_keys_in_insert_mode()) then
        local reason = vim.lsp.protocol.TextDocumentSaveReason.AfterDelay
        client:notify("textDocument/willSave", { textDocument = { uri = uri }, reason = reason })
      end
    end,
  })
end

---@param result etude.Result
---@return boolean
function M.was_ours(result)
  return ours[drills.folder_of(result)] == true
end

---Writes a drill's changed buffers in a way that never commits.
---@param file string
function M.write_drill(file)
  for _, drill in ipairs(drills.beside(file)) do
    writing_for_command = true
    local written, problem = pcall(vim.api.nvim_buf_call, drill.buf, function()
      vim.cmd.update({ mods = { silent = true } })
    end)
    writing_for_command = false
    if not written then
      local reason = tostring(problem):match("E%d+:[^\n]*") or tostring(problem)
      require("etude.ui.message").show("The file was not written: " .. reason, vim.log.levels.ERROR)
    end
  end
end

return M
