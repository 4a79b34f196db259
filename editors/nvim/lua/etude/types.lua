---@meta
-- The parts of docs/protocol.md that the plugin reads.

---@alias etude.Phase "working"|"revising"|"explaining"|"done"

---@alias etude.Arguments table<string, string|integer|boolean>

---@class etude.Finding
---@field file string
---@field line integer
---@field code string
---@field message string

---@class etude.Result
---@field drill { file: string, title: string, kind: string, folder?: string }
---@field phase etude.Phase
---@field message string
---@field output string
---@field findings etude.Finding[]
---@field refused? boolean
---@field task string
---@field hints string[]
---@field rungs integer
---@field examples? { call: string, expected: string, actual?: string, passed: boolean }[]
---@field feedback? { file: string, text: string }
---@field rubric? etude.Rubric
---@field contract { text: string }
---@field lesson? etude.Lesson
---@field confirm? boolean
---@field explain_back? etude.ExplainBack
---@field offer? etude.Offer
---@field ask? etude.Ask

---@class etude.Ask
---@field command string
---@field question string
---@field choices? string[]
---@field skips? boolean

---@class etude.Offer
---@field text string
---@field command string
---@field module? string

---@class etude.Lesson
---@field file string
---@field text string

---@class etude.ExplainBack
---@field asks string
---@field change? etude.Change
---@field levels? string[]
---@field score integer|vim.NIL|nil

---@class etude.Change
---@field file string
---@field line integer
---@field question string
---@field choices string[]
---@field predicted? integer
---@field verdict? string

---@class etude.Rubric
---@field file string
---@field criteria { asks: string, met: boolean|vim.NIL|nil }[]

---@class etude.Status
---@field text string
---@field report string
---@field roadmap? { text: string }
---@field commits integer
---@field workspace string
---@field open { folder: string, title: string, phase: etude.Phase }[]

---@class etude.Recording
---@field call string
---@field at integer
---@field steps { file: string, line: integer, note: string, variables: string[], changed: integer }[]

---@class etude.Item
---@field label string
---@field detail? string
---@field state? string
---@field command? string
---@field arguments? etude.Arguments
---@field file? string
---@field items? etude.Item[]

---@class etude.Review
---@field concept string
---@field module string
---@field day string
---@field waiting? boolean

---@class etude.Family
---@field id string
---@field module string
---@field tier string
---@field kind string
---@field language string

---@class etude.Diagnosis
---@field checks { name: string, ok: boolean, detail: string }[]
