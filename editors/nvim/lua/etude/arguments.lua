-- Reads and completes what follows :Etude.

local commands = require("etude.commands")

local M = {}

---The bare arguments that are one word, and so may have flags after them.
local single_words = { module = true, kind = true, from = true }

---@param text string
---@return string word, string rest
local function first_word(text)
  return text:match("^%s*(%S*)%s*(.*)$")
end

---@param command etude.Command
---@param text string
---@return string key, string|boolean value, string rest
local function next_argument(command, text)
  local key, rest = text:match("^%-%-([^%s=]+)[%s=]*(.*)$")
  if not key and single_words[command.bare] then
    return command.bare, first_word(text)
  elseif not key then
    return command.bare or error("unexpected " .. first_word(text), 0), text, ""
  end
  local kind = (command.flags or {})[key] or error("there is no flag --" .. key, 0)
  if kind == "switch" then
    return key, true, rest
  elseif rest == "" then
    error(("--%s needs a value"):format(key), 0)
  elseif kind == "words" then
    local words, more = rest:match("^(.-)%s+(%-%-%a.*)$")
    return key, words or rest, more or ""
  elseif key == command.bare and not single_words[key] then
    return key, rest, ""
  end
  return key, first_word(rest)
end

---Raises an error that is fit to show.
---@param line string
---@param known? table<string, etude.Command> in place of the usual commands
---@return string name, etude.Arguments arguments
function M.parse(line, known)
  local name, rest = first_word(vim.trim(line))
  local command = (known or commands)[name] or error(("there is no command %s; <Tab> lists them"):format(name), 0)
  local arguments = {}
  while rest ~= "" do
    local key, value
    key, value, rest = next_argument(command, rest)
    arguments[key] = value
    if (command.flags or {})[key] == "integer" then
      -- Neovim's JSON encoder rounds anything longer.
      local digits = tostring(value):match("^%d+$") or error(("the %s must be a whole number"):format(key), 0)
      arguments[key] = #digits <= 14 and tonumber(digits) or error(("the %s has over 14 digits"):format(key), 0)
    end
  end
  if command.bare == "dir" then
    -- The server cannot know Neovim's current folder. Completion escapes spaces.
    local dir = tostring(arguments.dir or "."):gsub("\\ ", " ")
    arguments.dir = (arguments.dir or name == "init") and vim.fs.normalize(vim.fs.abspath(dir)) or nil
  end
  return name, arguments
end

local family_fields = { ["--drill"] = "id", ["--module"] = "module", ["--tier"] = "tier", ["--language"] = "language" }

---@param field string
---@return string[]
local function catalogue_values(field)
  local families = require("etude.client").cli("list")
  local values = {}
  for _, family in ipairs(families or {}) do
    values[family[field]] = true
  end
  return vim.tbl_keys(values)
end

local fixed_values = {
  ["--from"] = { "debugging", "reading", "go-for-python" },
  ["--form"] = { "post", "recording", "questions" },
}

---@param flag string
---@return string[]
local function values_of(flag)
  if flag == "--policy" or flag == "--kind" then
    return vim.tbl_map(function(choice)
      return choice.name
    end, require(flag == "--policy" and "etude.policies" or "etude.own_kinds"))
  end
  return family_fields[flag] and catalogue_values(family_fields[flag]) or fixed_values[flag] or {}
end

---@param lead string
---@param words string[] those before `lead`, after the command's own name
---@return string[]
local function candidates(lead, words)
  local command, last = commands[words[1]], words[#words]
  if not command then
    return #words == 0 and vim.tbl_keys(commands) or {}
  elseif command.bare == "confidence" and not vim.startswith(lead, "-") then
    return (#words == 1 or last == "--confidence") and { "1", "2", "3", "4", "5" } or {}
  elseif command.bare == "met" and not vim.startswith(lead, "-") and last ~= "--criterion" then
    return { "yes", "no" }
  elseif (single_words[command.bare] or command.bare == "policy") and #words == 1 and not vim.startswith(lead, "-") then
    return values_of("--" .. command.bare)
  elseif (command.flags or {})[last:sub(3)] then
    return values_of(last)
  elseif command.bare and not single_words[command.bare] and #words > 1 then
    return {}
  end
  local unused = {}
  for flag in pairs(command.flags or {}) do
    if not vim.list_contains(words, "--" .. flag) then
      table.insert(unused, "--" .. flag)
    end
  end
  return unused
end

---@param lead string the word under the cursor
---@param line string the command line up to the cursor
---@return string[]
function M.complete(lead, line)
  local words = vim.split(line:sub(1, #line - #lead):match("Et%a*%s+(.*)$") or "", "%s+", { trimempty = true })
  if words[1] == "course" then
    return require("etude.course").complete(lead, vim.list_slice(words, 2))
  elseif #words == 1 and (commands[words[1]] or {}).bare == "dir" then
    return vim.fn.getcompletion(lead, "dir")
  end
  local matches = vim.tbl_filter(function(candidate)
    return vim.startswith(candidate, lead)
  end, candidates(lead, words))
  table.sort(matches)
  return matches
end

return M
