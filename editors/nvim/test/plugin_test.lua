local test = dofile(vim.fs.dirname(arg[0]) .. "/editor.lua")
local equal = test.equal

local function outside(editor)
  local file = editor.scratch .. "/work.py"
  vim.fn.writefile({ "def f():", "    # TODO", "    pass" }, file)
  editor:start(file)
  editor:lua("vim.cmd.write() vim.cmd.edit()")
  equal(editor:get("vim.lsp.get_clients({ _uninitialized = true })"), {})
  equal(editor:get("{ vim.diagnostic.get(), vim.wo.winbar, require('etude').statusline() }"), { {}, "", "" })
  equal(vim.uv.fs_stat(editor.scratch .. "/config"), nil)

  editor:keys(":Etude doctor<CR>")
  editor:sees("ok python")
  editor:keys(":Etude next<CR>")
  editor:sees("there is no practice workspace yet")
  equal(editor:get("vim.lsp.get_clients({ bufnr = 0 })"), {})
end

local function nothing_leaks(editor)
  local file = editor:start_on("shared-rows")
  local plain = "{ vim.wo.winbar, vim.lsp.inlay_hint.is_enabled({ bufnr = 0 }) }"
  for _, command in ipairs({ "new", "split other.py", "tabnew", "enew", "edit more.py" }) do
    editor:lua("vim.cmd(...)", command)
    equal({ command, editor:get(plain), editor:get("require('etude').statusline()") }, { command, { "", false }, "" })
    editor:lua("vim.cmd.buffer(vim.fn.bufadd(...)) vim.cmd('silent only')", file)
    editor:sees("Etude: working")
  end
  editor:lua("vim.cmd.edit(vim.fn.fnameescape(...))", editor.workspace .. "/etude.toml")
  equal(editor:get(plain), { "", false })
  equal(editor:get("require('etude').statusline()"), "Etude: working · 0 solved")
  equal(editor:get("{ vim.go.winbar, vim.diagnostic.config().virtual_lines }"), { "", false })
  editor:keys(":Etude resume<CR>")
  editor:expect("the drill", "vim.api.nvim_buf_get_name(0)", file)
end

local function options(editor)
  local file = editor:start_on("shared-rows")
  editor:stop()
  editor:start(file, "--cmd", "set winbar=mine")
  editor:sees("Predict chart[0]")
  equal(editor:get("vim.wo.winbar"), "mine")
  editor:stop()
  editor:start(file, "--cmd", "lua vim.g.etude = { winbar = false, diagnostic_lines = false, inlay_hints = false }")
  editor:sees("Hint 1 of 5")
  equal(editor:get("{ vim.wo.winbar, vim.lsp.inlay_hint.is_enabled({ bufnr = 0 }) }"), { "", false })
  equal(editor:shows("Predict chart[0]"), false)
end

local function status_follows(editor)
  local file = editor:start_on("shared-rows")
  editor:keys(":Etude next --drill redelivery<CR>")
  editor:sees("The Double Charge")
  editor:sees(" Lesson ")
  editor:cli("skip", file)
  editor:keys("<C-w>o:split #<CR>")
  editor:sees("Etude: done, skipped · 0 solved :Etude next")
  editor:sees("Etude: working · 0 solved :Etude submit")

  editor:lua(
    [[vim.lsp.get_clients()[1].handlers["etude/status"](nil, ..., { client_id = 0 })]],
    { text = "100%f %{1}", commits = 0, workspace = editor.scratch, open = {} }
  )
  editor:lua("vim.cmd.edit('notes.txt')")
  equal(editor:get("vim.api.nvim_eval_statusline(require('etude').statusline(), {}).str"), "100%f %{1}")
end

local function health(editor)
  editor:start_on("shared-rows")
  local function report()
    editor:lua("vim.cmd('silent checkhealth etude')")
    local text
    editor:wait("the report", function()
      text = editor:get("table.concat(vim.fn.getline(1, '$'), ' ')")
      return text:find("Server")
    end)
    editor:lua("vim.cmd.bwipeout()")
    return text
  end
  local healthy = report()
  assert(healthy:find("OK python: ") and healthy:find("OK journal: ") and not healthy:find("ERROR"), healthy)
  editor:lua("vim.g.etude = { winbr = true, winbar = 'no' } vim.g.etude_server = 'no-such-server'")
  local sick = report()
  for _, problem in ipairs({ "winbr is no option", "winbar must be true or false", "no-such-server was not found" }) do
    assert(sick:find(problem, 1, true), sick)
  end
end

local function command_line(editor)
  editor:start_on("shared-rows")
  local function completes(line, wanted)
    equal(editor:lua("return vim.fn.getcompletion(..., 'cmdline')", line), wanted)
  end
  completes("Etude re", { "ready", "reflect", "replay", "report", "reset", "restore", "resume", "reveal" })
  completes("Etude next --seed 1 --", { "--drill", "--language", "--module", "--policy", "--tier" })
  completes("Etude next --drill shared-r", { "shared-rows" })
  completes("Etude submit ", { "1", "2", "3", "4", "5" })
  completes("Etude score yes ", { "no", "yes" })
  completes("Etude explain --s", { "--score", "--skip" })
  completes("Etude declare st", { "standard_unaided", "strict_unaided" })
  completes("Etude lesson A1 --", { "--module", "--tier" })
  completes("Etude init conf", { "config/" })
  completes("Etude nonsense ", {})

  local offered = editor:get("vim.fn.getcompletion('Etude ', 'cmdline')")
  for _, step in ipairs(editor:get("vim.fn.getcompletion('Etude course ', 'cmdline')")) do
    table.insert(offered, "course." .. step)
  end
  for _, name in ipairs(editor:get("vim.lsp.get_clients()[1].server_capabilities.executeCommandProvider.commands")) do
    assert(vim.list_contains(offered, name:sub(#"etude." + 1)), name .. " is missing from :Etude")
  end

  for line, complaint in pairs({
    nonsense = "there is no command nonsense",
    ["next --modul A1"] = "there is no flag --modul",
    ["next --module"] = "--module needs a value",
    ["submit high"] = "must be a whole number",
    ["hint please"] = "unexpected please",
  }) do
    editor:keys(":Etude " .. line .. "<CR>")
    editor:told(complaint)
  end
  editor:keys(":Etude due<CR>")
  editor:told("Nothing is due.")
  editor:keys(":Etude list<CR>")
  editor:sees("To pick one")
  editor:keys(":nmap <lt>F4> <lt>Plug>(etude-skip)<CR><F4>")
  editor:sees("done, skipped")
end

local function untrusted(editor)
  local file = editor:start_on("shared-rows")
  editor:stop()
  vim.fn.delete(editor.scratch .. "/config", "rf")
  vim.fn.delete(editor.scratch .. "/Library", "rf")
  editor:start(file)
  editor:sees(":Etude trust")
  editor:keys(":Etude trust<CR>")
  editor:sees(":Etude submit")
end

test.run({
  { "a TODO outside a workspace starts nothing, and commands still work", outside },
  { "nothing leaks to other buffers", nothing_leaks },
  { "options, and a winbar of the user's own", options },
  { "each drill has its own status, which follows the CLI and stays text", status_follows },
  { ":checkhealth", health },
  { "completion, bad usage and <Plug> mappings", command_line },
  { "an untrusted workspace says what to type", untrusted },
})
