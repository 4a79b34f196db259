if vim.g.loaded_etude then
  return
end
vim.g.loaded_etude = true

if vim.fn.has("nvim-0.11") == 0 then
  vim.notify("Etude needs Neovim 0.11 or newer.", vim.log.levels.WARN)
  return
end

vim.api.nvim_create_user_command("Etude", function(given)
  require("etude.dispatch").line(given.args)
end, {
  nargs = "*",
  desc = "Practise with etude-lsp",
  complete = function(lead, line, cursor)
    return require("etude.arguments").complete(lead, line:sub(1, cursor))
  end,
})

vim.keymap.set("n", "<Plug>(etude-menu)", "<Cmd>Etude<CR>")
for name in pairs(require("etude.commands")) do
  vim.keymap.set("n", ("<Plug>(etude-%s)"):format(name), ("<Cmd>Etude %s<CR>"):format(name))
end

for step in pairs(require("etude.course.steps")) do
  vim.keymap.set("n", ("<Plug>(etude-course-%s)"):format(step), ("<Cmd>Etude course %s<CR>"):format(step))
end

require("etude.client").enable()
require("etude.course.buffers").enable()
require("etude.assistants").enable()
