-- What the cursor or the selection suggests for a command's arguments.

local claim = require('gridls.claim')
local clipboard = require('gridls.draw.clipboard')
local host = require('gridls.host')
local level = require('gridls.level')
local position = require('gridls.position')
local server = require('gridls.server')
local task = require('gridls.task')

local M = {}

local NOT_A_LEVEL = 'This buffer is not a level. :Grid format treats it as one, and :Grid new starts one.'
local NO_BOARD = 'No board was found in this source file.'
local IN_CONFIG = 'gridls.toml only describes the levels. :Grid boards lists them: open one, and run this there.'
local GUESSED = 'These boards were guessed. :Grid init sets the project up, for checks and play.'

---@class gridls.Call One use of `:Grid`, noted before any prompt can move the cursor.
---@field buffer integer
---@field words string[] What follows the subcommand.
---@field from [integer, integer] The cursor, or one corner of the selection.
---@field to? [integer, integer] The other corner.

---From the quickfix window, goes to the window of the entry under the cursor.
---@return boolean has_moved
local function leave_find_list()
  local is_list = vim.fn.win_gettype() == 'quickfix'
  local entry = is_list and vim.fn.getqflist({ idx = vim.fn.line('.'), items = 0 }).items[1]
  if not (entry and claim.has_boards(entry.bufnr)) then
    return false
  end
  vim.cmd('silent cc ' .. vim.fn.line('.'))
  return true
end

---@param arguments vim.api.keyset.create_user_command.command_args
---@return gridls.Call
function M.note(arguments)
  local was_in_list = leave_find_list()
  local call = { buffer = vim.api.nvim_get_current_buf(), words = vim.list_slice(arguments.fargs, 2) }
  local from, to = vim.api.nvim_buf_get_mark(0, '<'), vim.api.nvim_buf_get_mark(0, '>')
  if arguments.range == 0 or was_in_list then
    call.from = vim.api.nvim_win_get_cursor(0)
  elseif from[1] == arguments.line1 and to[1] == arguments.line2 then
    call.from, call.to = from, to
  else
    call.from, call.to = { arguments.line1, 0 }, { arguments.line2, vim.v.maxcol }
  end
  return call
end

---The text between the call's two marks, with the characters under both.
---@param call gridls.Call
---@return lsp.Position start
---@return lsp.Position? end
local function range_of(call)
  -- A selection of whole lines ends past the last cell.
  local last_byte = math.max(0, #vim.fn.getbufoneline(call.buffer, call.from[1]) - 1)
  local start = position.from_mark(call.buffer, { call.from[1], math.min(call.from[2], last_byte) })
  if not call.to then
    return start
  end
  local line = vim.fn.getbufoneline(call.buffer, call.to[1])
  local past = call.to[2] < #line and call.to[2] + vim.str_utf_end(line, call.to[2] + 1) + 1 or #line
  return start, position.from_mark(call.buffer, { call.to[1], past })
end

---Ends the task if the buffer is no level.
---@async
---@param call gridls.Call
---@return lsp.Position position Picks the board.
---@return table<string, string|integer> defaults
---@return gridls.Place place
function M.read(call)
  if claim.is_config(call.buffer) then
    task.fail(IN_CONFIG)
  end
  server.start()
  -- The command may also have come before detection's answer.
  if claim.take_for_command(call.buffer) then
    task.notify(GUESSED)
  end
  if not claim.has_boards(call.buffer) then
    task.fail(host.is_known_source(call.buffer) and NO_BOARD or NOT_A_LEVEL)
  end
  level.attach(call.buffer)
  local start, finish = range_of(call)
  ---@type gridls.Place
  local place = server.ask(call.buffer, 'cell', { position = start, ['end'] = finish }) or task.fail(NOT_A_LEVEL)
  if finish and not place.selection then
    task.fail('The selection holds no cell. Select some cells, or nothing for the whole board.')
  end
  local first = place.cell or { x = 0, y = 0 }
  local region = place.selection or clipboard.region_between(first, first)
  local defaults = { length = region.width, value = first.value, old = first.value, toX = region.x, toY = region.y }
  return start, vim.tbl_extend('error', defaults, region), place
end

return M
