local test = dofile(vim.fs.dirname(arg[0]) .. "/editor.lua")
local equal = test.equal

local function furnish(editor)
  local folder = editor.scratch .. "/day 1"
  vim.fn.mkdir(folder)
  for _, name in ipairs({ "tally_instructions.md", "tally_test.py" }) do
    local given = ("%s/../../../coach/testdata/course/%s"):format(vim.fs.dirname(arg[0]), name)
    assert(vim.uv.fs_copyfile(given, folder .. "/" .. name))
  end
  assert(vim.uv.fs_symlink(vim.fs.dirname(vim.fs.dirname(vim.fn.exepath("jupyter-kernel"))), folder .. "/.venv"))
  return folder
end

local function walkthrough(editor)
  local folder = furnish(editor)
  editor:start(editor.scratch .. "/notes.txt", "--cmd", "set columns=160 lines=40")
  editor:keys(":Etude course start day\\ 1/tally_instructions.md --yes<CR>")
  editor:sees("Fold 1: Vocabulary: tally (free to open)")
  editor:keys(":Etude course next 4<CR>")
  editor:sees("Open fold 1: Hint 1")
  equal(editor:get("{ vim.fn.getline('.'), vim.bo.modified }"), { "    # TODO: count each word", false })
  editor:keys(":Etude course fold<CR>")
  editor:told("opens after a new attempt")

  editor:keys("jccreturn {}<Esc>:Etude course run<CR>")
  editor:sees("↳ AssertionError: a twice and b once gave {}")
  editor:sees("✗ Run cell")
  editor:choose("Open fold 1")
  editor:sees("canary-hint")

  editor:keys(":Etude course note bug<CR>")
  editor:sees("What happened: AssertionError")
  editor:keys("Csay more<Esc>:Etude course finish It went well<CR>")
  editor:sees("Overall experience: It went well")
  editor:wait("the review is saved with the unsaved fix", function()
    return table.concat(vim.fn.readfile(folder .. "/WALKTHROUGH_REVIEW.md"), "\n"):find("It went well.*fix: say more")
  end)
end

test.run({ { "a course, from its start to its review", walkthrough } })
