-- What the server sends unasked.

local drills = require("etude.drills")
local present = require("etude.present")
local status = require("etude.status")

local M = {}

---A save's result, until the status that follows says whether it committed.
---@type etude.Result?
local saved

---The URIs that have had diagnostics, if only an empty list. In a drill's folder, those are the answer's files.
---@type table<string, true>
local diagnosed = {}

---@type lsp.Handler
function M.diagnostics(err, params, context)
  vim.lsp.handlers["textDocument/publishDiagnostics"](err, params, context)
  diagnosed[params.uri] = true
  require("etude.course.buffers").hear_of(params.uri, context.client_id)
end

---An opening's result names the drill's main file, whichever of its files was opened.
---@param result etude.Result
---@param client_id integer
local function adopt_files(result, client_id)
  local folder = drills.folder_of(result)
  local client = vim.lsp.get_client_by_id(client_id)
  for buf in pairs(client and client.attached_buffers or {}) do
    if diagnosed[vim.uri_from_bufnr(buf)] and drills.holds(folder, vim.api.nvim_buf_get_name(buf)) then
      require("etude.buffer").adopt(buf, client_id, result)
    end
  end
end

---A command's result is shown from its reply, so only an opening and a save are shown from here.
---@param params { uri: string, trigger: string, result: etude.Result }
---@param client_id integer
function M.result(params, client_id)
  local result = params.result
  if params.trigger == "open" then
    adopt_files(result, client_id)
  elseif params.trigger == "save" then
    saved = not require("etude.save").was_ours(result) and result or nil
    require("etude.ui.panel").set_output(result.output, saved ~= nil)
  end
  for _, drill in ipairs(drills.beside(result.drill.file)) do
    drill.phase, drill.rubric, drill.explain_back = result.phase, result.rubric, result.explain_back
  end
  require("etude.ui.task").hear_of(result)
  require("etude.briefing").hear_of(result, params.trigger)
end

---@param news etude.Status
---@param client_id integer
function M.status(news, client_id)
  if status.update(news) and saved then
    present.drill(saved, { rubric = true })
  end
  saved = nil
  local client = vim.lsp.get_client_by_id(client_id)
  for _, drill in pairs(drills.by_buffer) do
    if client and drill.client_id == client_id then
      status.fetch(drill, client)
      require("etude.ui.lenses").refresh(drill.buf, client)
    end
  end
end

---@param params lsp.ShowMessageParams
function M.message(params)
  local levels = { vim.log.levels.ERROR, vim.log.levels.WARN }
  require("etude.ui.message").show(params.message, levels[params.type])
end

---@type lsp.Handler
function M.apply_edit(err, params, context)
  local reply = vim.lsp.handlers["workspace/applyEdit"](err, params, context)
  local client = vim.lsp.get_client_by_id(context.client_id)
  -- Any notification sends the pending change first. The server needs it to put the cursor on a new mark's blank.
  if client then
    client:notify("$/setTrace", { value = "off" })
  end
  return reply
end

---@param params lsp.ShowDocumentParams
---@param client_id integer
---@return lsp.ShowDocumentResult
function M.show_document(params, client_id)
  local client = vim.lsp.get_client_by_id(client_id)
  if not client then
    return { success = false }
  end
  local file, windows = vim.uri_to_fname(params.uri), require("etude.ui.windows")
  require("etude.ui.page").close(file)
  require("etude.ui.report").close()
  windows.enter_for(windows.buffer_of(file))
  local location = { uri = params.uri, range = params.selection }
  return { success = vim.lsp.util.show_document(location, client.offset_encoding, { focus = true }) }
end

return M
