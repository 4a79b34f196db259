-- The steps of :Etude course, for dispatch, completion, the <Plug> mappings, code lenses and code actions.

---@type table<string, etude.Command>
return {
  plan = { bare = "file" },
  start = { flags = { yes = "switch" }, bare = "file" },
  next = { flags = { section = "integer" }, bare = "section" },
  show = { flags = { section = "integer" }, bare = "section" },
  fold = { flags = { section = "integer", fold = "integer", text = "words" }, bare = "text" },
  run = {
    flags = {
      cell = "integer",
      section = "integer",
      above = "switch",
      all = "switch",
      timeout = "integer",
      yes = "switch",
    },
    slow = true,
  },
  interrupt = {},
  kernel = { flags = { yes = "switch" }, bare = "action", slow = true },
  note = { flags = { kind = "string", section = "integer", text = "words", fix = "words" }, bare = "kind" },
  finish = { flags = { text = "words" }, bare = "text" },
  check = { flags = { answers = "words", timeout = "integer", yes = "switch" }, bare = "file", slow = true },
}
