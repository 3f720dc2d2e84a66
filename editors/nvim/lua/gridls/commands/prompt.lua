-- Gets a command's arguments: from the words typed after it, and by asking for the rest.

local task = require('gridls.task')

local M = {}

---@class gridls.Parameter
---@field label string
---@field is_number? boolean
---@field choices? string[]
---@field completion? string As for `input()`.

---@type table<string, gridls.Parameter>
M.PARAMETERS = {
  x = { label = 'x (column, from 0)', is_number = true },
  y = { label = 'y (row, from 0)', is_number = true },
  length = { label = 'length', is_number = true },
  width = { label = 'width', is_number = true },
  height = { label = 'height', is_number = true },
  toX = { label = 'to x', is_number = true },
  toY = { label = 'to y', is_number = true },
  to = { label = 'place in the file, from 1', is_number = true },
  side = { label = 'half to reflect', choices = { 'left', 'right', 'top', 'bottom' } },
  value = { label = 'value' },
  old = { label = 'old value' },
  new = { label = 'new value' },
  file = { label = 'file', completion = 'file' },
  spelling = { label = 'spelling', choices = { 'compact', 'spaced', 'dotted', 'csv' } },
  language = { label = 'language', choices = { 'java', 'python', 'c', 'json' } },
}

---Cancelling ends the task.
---@async
---@generic T
---@param question string
---@param choices T[]
---@param format_item? fun(choice: T): string
---@return T
function M.choose(question, choices, format_item)
  local choice = task.await(function(done)
    vim.ui.select(choices, { prompt = question, format_item = format_item }, done)
  end)
  return choice or task.fail()
end

---@async
---@param title string
---@param parameter gridls.Parameter
---@param default? string|integer
---@return string
local function ask(title, parameter, default)
  local question = ('%s – %s: '):format(title, parameter.label)
  if parameter.choices then
    return M.choose(question, parameter.choices)
  end
  local answer = task.await(function(done)
    vim.ui.input({ prompt = question, default = tostring(default or ''), completion = parameter.completion }, done)
  end)
  -- Otherwise the next message lands beside the answer, and needs Enter to dismiss.
  vim.cmd('redraw | echo ""')
  if (answer or '') == '' then
    task.fail()
  end
  -- Spaces around a value are a slip, unless a space is the value or they came from the cell.
  return (answer == default or vim.trim(answer) == '') and answer or vim.trim(answer)
end

---@param key string
---@param text string
---@return string|number?
local function parse(key, text)
  local parameter = M.PARAMETERS[key]
  if parameter.is_number then
    local digits = text:match('^%s*(%-?%d+)%s*$')
    if not digits then
      task.fail(('%s must be a whole number, not "%s".'):format(key, text))
    elseif #digits > 10 then
      task.fail(('%s is far too large: %s.'):format(key, digits))
    end
    return tonumber(digits)
  elseif parameter.choices and not vim.list_contains(parameter.choices, text) then
    task.fail(('%s must be one of %s, not "%s".'):format(key, table.concat(parameter.choices, ', '), text))
  end
  return text
end

---@async
---@param title string
---@param keys string[] Names in `PARAMETERS`, in the order to ask.
---@param words string[] Answers that were given already, in the same order.
---@param defaults table<string, string|integer>
---@return table<string, any>
function M.gather(title, keys, words, defaults)
  local answers = {}
  for index, key in ipairs(keys) do
    answers[key] = parse(key, words[index] or ask(title, M.PARAMETERS[key], defaults[key]))
  end
  return answers
end

return M
