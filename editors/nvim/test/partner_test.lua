local test = dofile(vim.fs.dirname(arg[0]) .. "/editor.lua")

local function gate(editor)
  editor:cli("init", editor.workspace)
  editor:cli(
    "pack",
    "add",
    vim.fs.abspath(vim.fs.dirname(arg[0]) .. "/../../../coach/testdata/conformance/python/cases.txtar"),
    "--yes"
  )
  local plan = editor.workspace .. "/ROADMAP.md"
  vim.fn.writefile({ "- [x] shared-rows", "- [ ] Add up `cases`" }, plan)
  editor:start(plan)
  editor:keys(":Etude next<CR>")
  editor:sees("Press 1 to 3, or Esc to wave it away")
  editor:keys("<Esc>")
  editor:sees("red: write a failing test")
  editor:sees("It builds on “shared-rows”")
  local body = "if not amounts: raise ValueError()\\r    return sum(amounts)"
  editor:keys((":%%s/raise Not.*/%s/<CR>:Etude submit 4<CR>"):format(body))
  editor:sees("Etude: explaining")
  editor:keys(":Etude explain --skip<CR>")
  editor:sees(" Feedback ")
  editor:keys(":Etude next<CR>")
  editor:sees("write the signature")
  test.equal({ editor:shows("- [ ] Add up"), editor:shows("amounts") }, { true, false })
  editor:keys("total(prices)<CR>")
  editor:sees("parameter 1 differs")
  editor:keys("<C-u>total(amounts)<CR>")
  editor:sees("which edge case was the hardest")
  editor:keys("<Esc>")
  editor:sees(":Etude gate asks again")
  editor:keys(":Etude wrap<CR>")
  editor:sees("key thing")
  editor:keys("sum does it<CR>")
  editor:sees("That is in wiki/learned.md")
end

test.run({ { "a roadmap's exercise, from its question to its gate", gate } })
