-- Shows the steps of a slow command, and cancels it. Neovim by itself does neither.

local message = require("etude.ui.message")

local M = {}

---@type table<string, vim.lsp.Client>
local running = {}

---@param session vim.lsp.Client
---@return string token for the request's `workDoneToken`
function M.begin(session)
  local token = "etude-" .. vim.uv.hrtime()
  running[token] = session
  return token
end

---@param token? string
function M.finish(token)
  running[token or ""] = nil
end

---@type lsp.Handler
function M.receive(err, params, context)
  vim.lsp.handlers["$/progress"](err, params, context)
  local step = running[params.token] and params.value.kind == "report" and params.value.message
  if step and vim.api.nvim_get_mode().mode == "n" then
    local way_out = "… (:Etude cancel)"
    message.show(vim.fn.strcharpart(step, 0, vim.v.echospace - #way_out) .. way_out)
  end
end

function M.cancel()
  if not next(running) then
    return message.show("Nothing is under way.")
  end
  for token, session in pairs(running) do
    session:notify("window/workDoneProgress/cancel", { token = token })
  end
  -- Neovim drops the reply to a cancelled request.
  running = {}
  message.show("Cancelled.")
end

return M
