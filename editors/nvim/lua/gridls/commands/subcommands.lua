-- The subcommands of `:Grid`, in the order of its menu.

local boards = require('gridls.commands.boards')
local clipboard = require('gridls.draw.clipboard')
local cursor = require('gridls.commands.cursor')
local draw = require('gridls.draw.mode')
local format = require('gridls.commands.format')
local level = require('gridls.level')
local new = require('gridls.commands.new')
local playback = require('gridls.play.playback')
local prompt = require('gridls.commands.prompt')
local results = require('gridls.commands.results')
local ruler = require('gridls.draw.ruler')
local searches = require('gridls.searches')
local set_up = require('gridls.commands.set_up')
local task = require('gridls.task')

---@class gridls.Subcommand
---@field name string
---@field title string
---@field group? string Its submenu.
---@field keys string[] Its arguments.
---@field takes_any_number? boolean Of words, for its one key.
---@field complete? fun(): string[]
---@field run async fun(call: gridls.Call)

---These act on the selection, if there is one.
local TAKE_REGION = { 'border', 'clear', 'flipX', 'flipY', 'replace', 'rotate', 'transpose' }

---A subcommand that gathers `keys` and hands them to a server command.
---@param name string
---@param title string
---@param command string
---@param keys string[]
---@param fixed? table Keys that are not asked for.
---@return gridls.Subcommand
local function served(name, title, command, keys, fixed)
  ---@async
  ---@param call gridls.Call
  local function run(call)
    local position, defaults, place, selection = cursor.read(call)
    if not vim.list_contains(keys, 'x') then
      -- A size with no corner to start from is the board's own.
      defaults = vim.tbl_extend('force', defaults, { width = place.width, height = place.height, to = place.board })
    end
    local answers = prompt.gather(title, keys, call.words, defaults)
    answers = vim.tbl_extend('error', answers, fixed or {}, { position = position })
    answers.region = vim.list_contains(TAKE_REGION, command) and selection or nil
    answers.keepBorder = command == 'resize' and place.walled or nil
    results.run(call.buffer, 'gridls.' .. command, answers)
  end
  return { name = name, title = title, keys = keys, run = run }
end

---A subcommand for the selection, or else the cell under the cursor.
---@param name string
---@param title string
---@param action async fun(buffer: integer, board: integer, region: gridls.Region)
---@return gridls.Subcommand
local function on_cells(name, title, action)
  ---@async
  ---@param call gridls.Call
  local function run(call)
    local _, _, place, selection = cursor.read(call)
    local cell = place.cell or task.fail('Put the cursor on a cell first.')
    action(call.buffer, place.board, selection or clipboard.region_between(cell, cell))
  end
  return { name = name, title = title, keys = {}, run = run }
end

---@async
---@param call gridls.Call
local function play(call)
  local moves = #call.words > 0 and table.concat(call.words, ' ') or nil
  playback.watch(call.buffer, { position = cursor.read(call), moves = moves })
end

---@return string[]
local function move_names()
  return { 'Up', 'Down', 'Left', 'Right' }
end

---@async
---@param call gridls.Call
local function walk(call)
  playback.walk(call.buffer, (cursor.read(call)))
end

---@async
---@param call gridls.Call
local function start_drawing(call)
  draw.start(call.buffer, (cursor.read(call)))
end

local function cancel()
  task.notify(searches.cancel() and 'The search is cancelled.' or 'No search is under way.')
end

---@async
local function restart()
  level.restart()
  task.notify('The gridls server has restarted.')
end

local function open_log()
  vim.cmd('split + ' .. vim.fn.fnameescape(vim.lsp.log.get_filename()))
end

---@param group string
---@param subcommand gridls.Subcommand
---@return gridls.Subcommand
local function under(group, subcommand)
  subcommand.group = group
  return subcommand
end

local PAINT, RESHAPE = 'Set, fill or replace cells', 'Resize, flip or turn the board'
local RECTANGLE, PACK, EXPORT = 'Copy or move a rectangle', 'Add, delete or move a board', 'Respell or export the board'

---@type gridls.Subcommand[]
return {
  { name = 'new', title = 'New level', keys = new.KEYS, run = new.run },
  { name = 'draw', title = 'Draw with the keys', keys = {}, run = start_drawing },
  served('clear', 'Clear level', 'clear', {}),
  served('platform', 'Add platform', 'addPlatform', { 'x', 'y', 'length' }),
  served('item', 'Add item', 'addItem', { 'x', 'y' }),
  served('set-row', 'Set row', 'setRow', { 'y', 'value' }),
  served('get', 'Get value', 'getValue', { 'x', 'y' }),
  served('find', 'Find value', 'findValue', { 'value' }),
  {
    name = 'play',
    title = 'Play the solution',
    keys = { 'moves' },
    takes_any_number = true,
    complete = move_names,
    run = play,
  },
  { name = 'walk', title = 'Play with the arrow keys', keys = {}, run = walk },
  served('route', 'Show or hide the route', 'solve', {}),
  served('store', 'Store the solution below the board', 'storeSolution', {}),
  { name = 'boards', title = "List the project's boards", keys = {}, run = boards.run },
  under(PAINT, served('set', 'Set cell', 'set', { 'x', 'y', 'value' })),
  under(PAINT, served('fill', 'Fill rectangle', 'fill', { 'x', 'y', 'width', 'height', 'value' })),
  under(PAINT, served('flood', 'Flood fill', 'flood', { 'x', 'y', 'value' })),
  under(PAINT, served('replace', 'Replace value', 'replace', { 'old', 'new' })),
  under(PAINT, served('border', 'Draw border', 'border', { 'value' })),
  under(RESHAPE, served('insert-row', 'Insert row', 'insertRow', { 'y' })),
  under(RESHAPE, served('delete-row', 'Delete row', 'deleteRow', { 'y' })),
  under(RESHAPE, served('insert-column', 'Insert column', 'insertColumn', { 'x' })),
  under(RESHAPE, served('delete-column', 'Delete column', 'deleteColumn', { 'x' })),
  under(RESHAPE, served('resize', 'Resize', 'resize', { 'width', 'height' })),
  under(RESHAPE, served('flip-x', 'Flip left to right', 'flipX', {})),
  under(RESHAPE, served('flip-y', 'Flip top to bottom', 'flipY', {})),
  under(RESHAPE, served('rotate', 'Rotate clockwise', 'rotate', {})),
  under(RESHAPE, served('transpose', 'Transpose', 'transpose', {})),
  under(RESHAPE, served('mirror', 'Mirror one half', 'mirror', { 'side' })),
  under(PAINT, served('line', 'Draw line', 'line', { 'x', 'y', 'toX', 'toY', 'value' })),
  under(RECTANGLE, on_cells('yank', 'Copy the selected cells', clipboard.copy)),
  under(RECTANGLE, on_cells('cut', 'Cut the selected cells', clipboard.cut)),
  under(RECTANGLE, on_cells('put', 'Put them over the board', clipboard.put)),
  under(RECTANGLE, served('move', 'Move rectangle', 'move', { 'x', 'y', 'width', 'height', 'toX', 'toY' })),
  under(PACK, served('add-board', 'Add board', 'addBoard', { 'width', 'height' })),
  under(PACK, served('delete-board', 'Delete board', 'deleteBoard', {})),
  under(PACK, served('move-board', 'Move board', 'moveBoard', { 'to' })),
  under(EXPORT, served('convert', 'Convert spelling', 'convert', { 'spelling' })),
  under(EXPORT, served('copy', 'Copy as array', 'copyAs', { 'language' })),
  under(EXPORT, served('copy-rows', 'Copy as a string a row', 'copyAs', { 'language' }, { strings = true })),
  { name = 'ruler', title = 'Show or hide column numbers', keys = {}, run = ruler.toggle },
  { name = 'init', title = 'Set the project up', keys = {}, run = set_up.run },
  { name = 'format', title = 'Treat as format', keys = { 'format' }, complete = format.complete, run = format.run },
  { name = 'cancel', title = 'Cancel the search', keys = {}, run = cancel },
  { name = 'restart', title = 'Restart the server', keys = {}, run = restart },
  { name = 'log', title = 'Open the log', keys = {}, run = open_log },
}
