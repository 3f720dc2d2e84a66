-- Runs a server command and shows what it returns, whether `:Grid`, a code action or a lens asked.

local catalogue = require('gridls.commands.catalogue')
local editing = require('gridls.editing')
local playback = require('gridls.play.playback')
local position = require('gridls.position')
local route = require('gridls.play.route')
local server = require('gridls.server')
local task = require('gridls.task')

local M = {}

local QUICKFIX_HEIGHT = 8

---@async
---@param buffer integer
---@param keys table
local function get_value(buffer, keys)
  local value = server.execute(buffer, 'gridls.getValue', keys).value
  task.notify(('Value at (%d, %d) is: %s'):format(keys.x, keys.y, value == ' ' and 'a space' or value))
end

---@async
---@param buffer integer
---@param keys table
local function find_value(buffer, keys)
  local found = server.execute(buffer, 'gridls.findValue', keys)
  local to_span = position.span_converter(buffer)
  local items = vim.tbl_map(function(cell)
    local span = to_span(cell.range)
    local text = ('%s at (%d, %d)'):format(keys.value, cell.x, cell.y)
    return { bufnr = buffer, lnum = span.row + 1, col = span.from + 1, end_col = span.to + 1, text = text }
  end, found.cells)
  vim.fn.setqflist({}, ' ', { title = found.message, items = items })
  vim.cmd('botright cwindow ' .. math.max(1, math.min(#items, QUICKFIX_HEIGHT)))
  vim.cmd.redraw()
  task.notify(found.message .. (found.count > #items and ('; the first %d are listed'):format(#items) or ''))
end

---@async
---@param buffer integer
---@param keys table
local function copy_as(buffer, keys)
  local text = server.execute(buffer, 'gridls.copyAs', keys).text
  vim.fn.setreg('"', text, 'l')
  local has_clipboard = vim.fn.has('clipboard') == 1
  if has_clipboard then
    vim.fn.setreg('+', text, 'l')
  end
  task.notify(
    ('Copied the board as an array%s. Paste it with p.'):format(has_clipboard and ', to the clipboard too' or '')
  )
end

---The commands with something to show. The rest are edits, which show in the text.
---@type table<string, async fun(buffer: integer, keys: table)>
M.PRESENTERS = {
  ['gridls.copyAs'] = copy_as,
  ['gridls.findValue'] = find_value,
  ['gridls.getValue'] = get_value,
  ['gridls.playback'] = playback.watch,
  ['gridls.solve'] = route.toggle,
}

---@async
---@param buffer integer
---@param command string
---@param keys table
function M.run(buffer, command, keys)
  local presenter = M.PRESENTERS[command]
  if presenter then
    presenter(buffer, keys)
  elseif catalogue.entry(command) then
    editing.make(buffer, command, keys)
  else
    server.execute(buffer, command, keys)
  end
end

return M
