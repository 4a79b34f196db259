local test = dofile(vim.fs.dirname(arg[0]) .. "/editor.lua")
local equal = test.equal

local function stepping(editor)
  editor:start_on("shared-rows")
  editor:keys(":nnoremap <lt>buffer> l :echo 'mine'<lt>CR><CR>")
  editor:keys(":%s/= ?$/= 1/<CR>:Etude submit 2<CR>")
  editor:sees("Etude: revising")
  editor:keys(":Etude task<CR>:Etude hint<CR>")
  editor:wait("the rung is in the task's window", function()
    return editor:get("table.concat(vim.fn.getbufline(vim.fn.winbufnr(2), 1, '$'))"):find("Timebox.*Hint 1 of 5")
  end)
  editor:keys(":Etude task<CR>:Etude reveal --yes<CR>")
  editor:sees(" Feedback ")
  editor:keys(":Etude step<CR>")
  editor:sees("┃ row = ①['Omar', '-']")
  editor:sees("Step 3 of 5 · l on · h back · q stops · ① marks a shared object")
  editor:keys("2h")
  editor:sees("┃ row = ['-', '-']")
  editor:keys("q")
  editor:expect("the learner's own key is back", "vim.fn.maparg('l', 'n')", ":echo 'mine'<CR>")
  equal({ editor:shows("┃"), editor:get("vim.fn.maparg('h', 'n')") }, { false, "" })

  editor:keys(":Etude report<CR>")
  editor:sees("2 unsure ···················· 0 of 1, too few to draw")
  editor:keys("q")
  editor:lua("vim.ui.select = function(items, _, choose) choose(items[1]) end")
  editor:keys(":Etude today<CR>")
  editor:sees("Etude: working")
end

local function help(editor)
  editor:start_on("shared-rows")
  for _, name in ipairs(editor:get("vim.tbl_keys(require('etude.commands'))")) do
    editor:lua("vim.cmd.help(...)", ":Etude-" .. name)
    assert(editor:get("vim.fn.getline('.')"):find("*:Etude-" .. name .. "*", 1, true), name .. " has no help")
  end
  local doc = vim.fs.dirname(editor:get("vim.api.nvim_buf_get_name(0)"))
  vim.uv.fs_copyfile(doc .. "/etude.txt", editor.scratch .. "/etude.txt")
  vim.cmd.helptags(editor.scratch)
  equal(vim.fn.readfile(doc .. "/tags"), vim.fn.readfile(editor.scratch .. "/tags"))
end

local function modelines(editor)
  editor:start_on("shared-rows")
  local roadmap = editor.workspace .. "/ROADMAP.md"
  vim.fn.writefile({ "# A title vim: set tabstop=13 :" }, roadmap)
  editor:lua("vim.go.modeline = true")
  editor:keys(":Etude roadmap<CR>")
  editor:expect("the roadmap", "vim.fn.expand('%:t')", "ROADMAP.md")
  equal(editor:get("{ vim.bo.modeline, vim.bo.tabstop == 13 }"), { false, false })
end

test.run({
  { "a page that the server opens sets no option", modelines },
  { "the task's window, stepping, the charts and the picker", stepping },
  { "each command has help, and the tags are current", help },
})
