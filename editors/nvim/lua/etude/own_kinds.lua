-- The drills that can be made of a function, as docs/own-code.md lists them.

---@type { name: string, means: string }[]
return {
  { name = "trace", means = "predict its values in a real call" },
  { name = "fix", means = "find a planted bug from its symptom" },
  { name = "locate", means = "review a diff that holds one defect" },
  { name = "test", means = "write tests that catch its mutants" },
  { name = "implement", means = "write its body again" },
  { name = "path", means = "mark the functions on a failing test's call path" },
}
