local test = dofile(vim.fs.dirname(arg[0]) .. "/editor.lua")
local equal = test.equal

local function project(editor)
  editor:cli("init", editor.workspace)
  local root = editor.scratch .. "/till"
  vim.fn.mkdir(root .. "/src/till", "p")
  vim.fn.writefile({}, root .. "/pyproject.toml")
  vim.fn.writefile({}, root .. "/src/till/__init__.py")
  local code = { "def triple(count):", "    doubled = count * 2", "    return doubled + count" }
  vim.fn.writefile(vim.list_extend(code, { "def forever():", "    while True: pass" }), root .. "/src/till/sums.py")
  return root .. "/src/till/sums.py"
end

local function typed_call(editor)
  editor:start(project(editor))
  editor:keys("j:Etude own<CR>")
  editor:keys("2")
  editor:sees("If you trust that project")
  editor:choose("trust till")
  editor:sees("may now run")
  editor:keys("G:Etude own --call forever()<CR>")
  editor:sees("Looking for the tests that reach `forever`… (:Etude cancel)")
  editor:keys(":Etude cancel<CR>")
  editor:sees("Cancelled.")
  editor:keys("ggx:Etude own trace<CR>")
  editor:sees("Write the file first.")
  editor:keys("u:Etude own trace --call triple(3 + 4) --seed 1<CR>")
  editor:sees("Etude: working")
  editor:keys(":%s/ doubled = ?/ doubled = 14/e | %s/count = ?/count = 21/<CR>:Etude submit 4<CR>")
  editor:sees("Etude: explaining")
  editor:keys(":Etude explain --skip<CR>")
  editor:sees(" Feedback ")
  editor:sees("Etude: done")
end

local function beside_another_server(editor)
  editor:start(project(editor))
  editor:lua("vim.lsp.start({ name = 'other', cmd = { vim.g.etude_server } })")
  editor:expect("ours attaches", "#vim.lsp.get_clients({ name = 'etude', bufnr = 0 })", 1)
  equal(editor:get("{ vim.diagnostic.get(), vim.wo.winbar }"), { {}, "" })
end

test.run({
  { "a function of a project becomes a drill, which can be cancelled", typed_call },
  { "in a project it attaches only beside another server, and shows nothing", beside_another_server },
})
