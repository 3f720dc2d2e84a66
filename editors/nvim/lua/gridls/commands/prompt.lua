-- Gets a command's arguments: from the words typed after it, and by asking for the rest.

local task = require('gridls.task')

local M = {}

---Cancelling ends the task.
---@async
---@generic T
---@param question string
---@param choices T[]
---@param format_item? fun(choice: T): string
---@return T
function M.choose(question, choices, format_item)
  local choice = task.await_long(function(done)
    vim.ui.select(choices, { prompt = question, format_item = format_item }, done)
  end)
  return choice or task.fail()
end

---@async
---@param title string
---@param key gridls.Key
---@param default? string|integer
---@return string
local function ask(title, key, default)
  local question = ('%s – %s (%s): '):format(title, key.name:gsub('%u', ' %0'):lower(), key.prompt)
  if key.kind == 'choice' then
    return M.choose(question, key.choices)
  end
  local answer = task.await_long(function(done)
    vim.ui.input({ prompt = question, default = tostring(default or ''), completion = key.completion }, done)
  end)
  -- Otherwise the next message lands beside the answer, and needs Enter to dismiss.
  vim.cmd('redraw | echo "" | redraw')
  if (answer or '') == '' then
    task.fail()
  end
  -- Spaces around a value are a slip, unless a space is the value or they came from the cell.
  return (answer == default or vim.trim(answer) == '') and answer or vim.trim(answer)
end

---@param key gridls.Key
---@param text string
---@return string|number?
local function parse(key, text)
  if key.kind == 'number' then
    local digits = text:match('^%s*(%-?%d+)%s*$')
    if not digits then
      task.fail(('%s must be a whole number, not "%s".'):format(key.name, text))
    elseif #digits > 10 then
      task.fail(('%s is far too large: %s.'):format(key.name, digits))
    end
    return tonumber(digits)
  elseif key.kind == 'choice' and not vim.list_contains(key.choices, text) then
    task.fail(('%s must be one of %s, not "%s".'):format(key.name, table.concat(key.choices, ', '), text))
  end
  return text
end

---@async
---@param title string
---@param keys gridls.Key[] In the order to ask.
---@param words string[] Answers that were given already, in the same order.
---@param defaults table<string, string|integer>
---@return table<string, any>
function M.gather(title, keys, words, defaults)
  local answers = {}
  for index, key in ipairs(keys) do
    answers[key.name] = parse(key, words[index] or ask(title, key, defaults[key.name]))
  end
  return answers
end

return M
