-- Keeps AI completion from appearing unasked in a practice workspace. It is a courtesy, and enforces nothing.

local M = {}

-- What copilot.vim, copilot.lua and windsurf.vim read.
local switches = { "copilot_enabled", "copilot_suggestion_auto_trigger", "codeium_enabled" }

---@param buf integer
local function quiet(buf)
  local is_file = vim.api.nvim_buf_is_loaded(buf) and vim.bo[buf].buftype == "" and vim.api.nvim_buf_get_name(buf) ~= ""
  if not (is_file and vim.fs.root(buf, "etude.toml") and require("etude.options").get("quiet_ai")) then
    return
  end
  for _, name in ipairs(switches) do
    vim.b[buf][name] = false
  end
  if vim.fn.has("nvim-0.12") == 1 then
    vim.lsp.inline_completion.enable(false, { bufnr = buf })
  end
end

function M.enable()
  -- On LspAttach too, and after the user's own handler, which is where inline completion is usually turned on.
  vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile", "LspAttach" }, {
    group = vim.api.nvim_create_augroup("etude.assistants", {}),
    callback = function(event)
      vim.schedule(function()
        quiet(event.buf)
      end)
    end,
  })
  for _, buf in ipairs(vim.api.nvim_list_bufs()) do
    quiet(buf)
  end
end

return M
