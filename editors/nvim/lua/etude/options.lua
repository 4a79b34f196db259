local M = {}

---@enum (key) etude.Option
local defaults = {
  winbar = true,
  code_lenses = true,
  inlay_hints = true,
  diagnostic_lines = true,
  open_output = true,
  own_code = true,
  quiet_ai = true,
}

---A value that is not valid counts as the default; `:checkhealth` names it.
---@param name etude.Option
---@return boolean
function M.get(name)
  local given = vim.g.etude
  if type(given) == "table" and type(given[name]) == "boolean" then
    return given[name]
  end
  return defaults[name]
end

---@return string
function M.server()
  local given = vim.g.etude_server
  if type(given) ~= "string" or given == "" then
    return "etude-lsp"
  end
  return vim.fs.normalize(given, { expand_env = false })
end

---@return string[]
function M.problems()
  local problems = {}
  local server, given = vim.g.etude_server, vim.g.etude
  if server ~= nil and type(server) ~= "string" then
    table.insert(problems, "g:etude_server must be a string, not a " .. type(server))
  end
  if given ~= nil and type(given) ~= "table" then
    table.insert(problems, "g:etude must be a table, not a " .. type(given))
    return problems
  end
  for name, value in pairs(given or {}) do
    if defaults[name] == nil then
      local known = table.concat(vim.fn.sort(vim.tbl_keys(defaults)), ", ")
      table.insert(problems, ("g:etude.%s is no option; there are %s"):format(name, known))
    elseif type(value) ~= "boolean" then
      table.insert(problems, ("g:etude.%s must be true or false, not a %s"):format(name, type(value)))
    end
  end
  table.sort(problems)
  return problems
end

return M
