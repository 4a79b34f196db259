-- This file is read at startup, so each module is required only when it is needed.

---@param command lsp.Command
local function offered(command)
  require("etude.dispatch").offered(command)
end

local commands = {}
for name in pairs(require("etude.commands")) do
  commands["etude." .. name] = offered
end
for step in pairs(require("etude.course.steps")) do
  commands["etude.course." .. step] = offered
end

---@type vim.lsp.Config
return {
  cmd = function(dispatchers)
    return require("etude.client").spawn(dispatchers)
  end,
  root_markers = { "etude.toml" },
  workspace_required = true,
  -- The server finds each file's workspace itself, and one process must see every buffer.
  reuse_client = function(client, config)
    return client.name == config.name and not client:is_stopped()
  end,
  init_options = { showsResults = true },
  commands = commands,
  handlers = {
    ["etude/result"] = function(_, params, context)
      require("etude.events").result(params, context.client_id)
    end,
    ["etude/status"] = function(_, status, context)
      require("etude.events").status(status, context.client_id)
    end,
    ["textDocument/publishDiagnostics"] = function(...)
      require("etude.events").diagnostics(...)
    end,
    ["$/progress"] = function(...)
      require("etude.ui.progress").receive(...)
    end,
    ["workspace/applyEdit"] = function(...)
      return require("etude.events").apply_edit(...)
    end,
    ["textDocument/inlayHint"] = function(...)
      require("etude.ui.inlays").receive(...)
    end,
    ["window/showMessage"] = function(_, params)
      require("etude.events").message(params)
    end,
    ["window/showDocument"] = function(_, params, context)
      return require("etude.events").show_document(params, context.client_id)
    end,
  },
}
