-- Sets a drill's buffer up, and takes that back when the server leaves it.

local drills = require("etude.drills")
local options = require("etude.options")
local winbar = require("etude.ui.winbar")

local M = {}

---@param buf integer
---@param client_id integer
---@param result etude.Result
function M.adopt(buf, client_id, result)
  local known = drills.by_buffer[buf]
  if known and known.client_id == client_id then
    return
  end
  local folder = drills.folder_of(result)
  drills.by_buffer[buf] =
    { buf = buf, client_id = client_id, folder = folder, kind = result.drill.kind, phase = result.phase }

  local group = vim.api.nvim_create_augroup("etude.buffer." .. buf, {})
  vim.api.nvim_create_autocmd({ "LspDetach", "BufUnload" }, {
    group = group,
    buffer = buf,
    callback = function(event)
      if event.event == "BufUnload" or event.data.client_id == client_id then
        drills.by_buffer[buf] = nil
        winbar.remove(buf)
        vim.api.nvim_del_augroup_by_id(group)
      end
    end,
  })
  require("etude.save").watch(buf, client_id, group)
  require("etude.ui.page").close(result.drill.file)
  winbar.add(buf, group)
  if options.get("diagnostic_lines") then
    require("etude.ui.diagnostics").enable(client_id)
  end
  if options.get("code_lenses") then
    require("etude.ui.lenses").enable(buf)
  end
  if options.get("inlay_hints") then
    require("etude.ui.inlays").enable(buf, client_id, group)
  end
end

return M
