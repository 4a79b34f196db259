-- Puts each kind of result on screen.

local drills = require("etude.drills")
local message = require("etude.ui.message")
local panel = require("etude.ui.panel")
local report = require("etude.ui.report")

local M = {}

---Whether the message can be read in the drill already, as a diagnostic.
---@param result etude.Result
---@return boolean
local function is_on_screen(result)
  local win = drills.window()
  if not win or not require("etude.options").get("diagnostic_lines") then
    return false
  end
  local file = vim.api.nvim_buf_get_name(vim.api.nvim_win_get_buf(win))
  return vim.iter(result.findings):any(function(finding)
    return finding.message == result.message
      and vim.fn.resolve(finding.file) == vim.fn.resolve(file)
      and require("etude.ui.diagnostics").is_in_view(win, finding.line)
  end)
end

---@param offer etude.Offer
---@return string
local function offer_text(offer)
  local command = offer.command .. (offer.module and " " .. offer.module or "")
  return ("%s\n:Etude %s takes that offer, and :Etude decline turns it down."):format(offer.text, command)
end

---@param result etude.Result
---@param opens { feedback?: boolean, rubric?: boolean, briefs?: boolean }
function M.drill(result, opens)
  if opens.briefs and not result.refused and (result.phase == "working" or result.phase == "revising") then
    return require("etude.briefing").show(result, result.message)
  end
  local page = opens.feedback and result.feedback or opens.rubric and result.rubric
  local text = result.message
  if page and not result.refused then
    -- The feedback says the rest, and needs the room.
    text = result.offer and offer_text(result.offer) or text
    local title = page == result.feedback and "Feedback" or "Review"
    panel.clear()
    require("etude.ui.page").open(page.file, drills.folder_of(result), title)
  else
    panel.set_output(result.output, true)
  end
  local level = result.refused and vim.log.levels.WARN or nil
  message.show(text, level, text == result.message and is_on_screen(result))
end

---@param result { message: string }
function M.message(result)
  message.show(result.message)
end

---@param result etude.Result|{ message: string, assessment?: table }
function M.assessment(result)
  if result.drill then
    M.drill(result, { briefs = true })
  elseif result.assessment then
    report.open("Assessment", result.message)
  else
    message.show(result.message)
  end
end

---@param lesson etude.Lesson
function M.lesson(lesson)
  if lesson.file == "" then
    return report.open("Lesson", lesson.text, true)
  end
  panel.set_message("", false)
  require("etude.ui.page").open(lesson.file, (drills.on_screen() or {}).folder, "Lesson")
end

---@param rows string[][]
---@return string[]
local function aligned(rows)
  local widths = {}
  for _, row in ipairs(rows) do
    for column, cell in ipairs(row) do
      widths[column] = math.max(widths[column] or 0, vim.fn.strdisplaywidth(cell))
    end
  end
  return vim.tbl_map(function(row)
    local line = ""
    for column, cell in ipairs(row) do
      line = line .. cell .. (" "):rep(column < #row and widths[column] - vim.fn.strdisplaywidth(cell) + 2 or 0)
    end
    return line
  end, rows)
end

---@param heading string
---@param rows string[][]
local function show_table(heading, rows)
  message.show(table.concat(vim.list_extend({ heading }, aligned(rows)), "\n"))
end

---@param status etude.Status
function M.status(status)
  local open = vim.tbl_map(function(drill)
    return { drill.title, drill.phase }
  end, status.open)
  local heading = status.text .. (status.roadmap and "\n" .. status.roadmap.text or "")
  if status.report == "" then
    return show_table(heading, open)
  end
  report.open("Status", table.concat(vim.list_extend({ heading }, aligned(open)), "\n") .. "\n\n" .. status.report)
end

---@param schedule { text: string, due: etude.Review[], upcoming: etude.Review[] }
function M.schedule(schedule)
  show_table(
    schedule.text,
    vim.tbl_map(function(review)
      return { review.day, review.module, review.concept, review.waiting and "waiting for an unseen variant" or nil }
    end, vim.list_extend(schedule.due, schedule.upcoming))
  )
end

---@param recording etude.Recording
function M.recording(recording)
  require("etude.ui.stepper").start(recording)
end

---@param charts { text: string, file: string }
function M.charts(charts)
  report.open(
    "Progress",
    charts.text .. (charts.file ~= "" and "\n\nFor a browser: " .. vim.fs.basename(charts.file) or "")
  )
end

---@param item etude.Item
---@return string
local function item_text(item)
  local is_done = vim.list_contains({ "done", "done_late", "ticked" }, item.state or "")
  local text = (is_done and "✓ " or "") .. item.label .. (item.detail and " (" .. item.detail .. ")" or "")
  return (text:gsub("%c", " ")) .. (item.items and " …" or "")
end

---@param title string
---@param items etude.Item[]
local function pick_item(title, items)
  vim.ui.select(items, { prompt = title:gsub("%c", " ") .. ":", format_item = item_text }, function(item)
    if item and item.items then
      vim.schedule(function()
        pick_item(item.label, item.items)
      end)
    elseif item and item.command then
      local uri = item.file and vim.uri_from_fname(item.file) or require("etude.client").subject(true)
      local arguments = vim.tbl_extend("force", item.arguments or {}, { uri = uri })
      require("etude.dispatch").offered({ title = item.label, command = item.command, arguments = { arguments } })
    end
  end)
end

---Today's queue is listed at once, and the other groups open when picked.
---@param groups etude.Item[]
function M.overview(groups)
  pick_item(groups[1].label, vim.list_extend(groups[1].items or {}, groups, 2))
end

---@param families etude.Family[]
function M.catalogue(families)
  show_table(
    "To pick one, :Etude next --drill ID",
    vim.tbl_map(function(family)
      return { family.id, family.module, family.tier, family.kind, family.language }
    end, families)
  )
end

---@param diagnosis etude.Diagnosis
function M.diagnosis(diagnosis)
  local rows = vim.tbl_map(function(check)
    return { check.ok and "ok" or "FAIL", check.name, check.detail }
  end, diagnosis.checks)
  message.show(table.concat(aligned(rows), "\n"))
end

return M
