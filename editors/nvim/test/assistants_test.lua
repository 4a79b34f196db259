local test = dofile(vim.fs.dirname(arg[0]) .. "/editor.lua")
local equal = test.equal

-- A server inside Neovim that suggests one text, and is turned on in the way that :help recommends.
local assistant = [[
  local replies = {
    initialize = { capabilities = { inlineCompletionProvider = true } },
    ["textDocument/inlineCompletion"] = { items = { { insertText = "the_ghost_text" } } },
  }
  local function server(dispatchers)
    return {
      request = function(method, _, reply)
        vim.schedule(function() reply(nil, replies[method]) end)
        return true, 1
      end,
      notify = function(method) return method ~= "exit" or dispatchers.on_exit(0, 0) end,
      is_closing = function() return false end,
      terminate = function() end,
    }
  end
  vim.api.nvim_create_autocmd("LspAttach", { callback = function(event)
    vim.lsp.inline_completion.enable(true, { bufnr = event.buf })
    vim.schedule(function() vim.b[event.buf].assistant_ready = true end)
  end })
  vim.lsp.config("assistant", { cmd = server, filetypes = { "python" } })
  vim.lsp.enable("assistant")
]]

local state = "{ vim.lsp.inline_completion.is_enabled({ bufnr = 0 }), vim.b.copilot_enabled ~= false }"

local function with_assistant(editor, file)
  editor:lua(assistant)
  editor:lua("vim.cmd.edit(vim.fn.fnameescape(...))", file)
  editor:expect("the assistant", "vim.b.assistant_ready and #vim.lsp.get_clients({ bufnr = 0, name = 'assistant' })", 1)
end

local function only_in_the_workspace(editor)
  with_assistant(editor, editor:start_on("shared-rows"))
  editor:expect("quiet", state, { false, false })
  equal(editor:get("{ vim.b.copilot_suggestion_auto_trigger, vim.b.codeium_enabled }"), { false, false })

  editor:lua("vim.cmd.edit('work.py')")
  editor:expect("the assistant", "vim.b.assistant_ready", true)
  equal(editor:get(state), { true, true })
  editor:keys("ix")
  editor:sees("the_ghost_text")
end

local function by_choice(editor)
  local file = editor:start_on("shared-rows")
  editor:stop()
  editor:start(file, "--cmd", "lua vim.g.etude = { quiet_ai = false }")
  with_assistant(editor, file)
  equal(editor:get(state), { true, true })
end

if vim.fn.has("nvim-0.12") == 0 then
  test.run({}) -- which has no inline completion
  return
end
test.run({
  { "AI completion is off in the workspace, and only there", only_in_the_workspace },
  { "quiet_ai = false leaves it on", by_choice },
})
