-- The subcommands of `:Grid`, in the order of its menu.

local cursor = require('gridls.commands.cursor')
local format = require('gridls.commands.format')
local level = require('gridls.level')
local new = require('gridls.commands.new')
local playback = require('gridls.play.playback')
local prompt = require('gridls.commands.prompt')
local results = require('gridls.commands.results')
local task = require('gridls.task')

---@class gridls.Subcommand
---@field name string
---@field title string
---@field keys string[] Its arguments.
---@field takes_any_number? boolean Of words, for its one key.
---@field complete? fun(): string[]
---@field run async fun(call: gridls.Call)

---A subcommand that gathers `keys` and hands them to a server command.
---@param name string
---@param title string
---@param command string
---@param keys string[]
---@return gridls.Subcommand
local function served(name, title, command, keys)
  ---@async
  ---@param call gridls.Call
  local function run(call)
    local position, defaults, place = cursor.read(call)
    if name == 'resize' then
      defaults = { width = place.width, height = place.height }
    end
    local answers = prompt.gather(title, keys, call.words, defaults)
    answers.position = position
    results.run(call.buffer, 'gridls.' .. command, answers)
  end
  return { name = name, title = title, keys = keys, run = run }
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
local function restart()
  level.restart()
  task.notify('The gridls server has restarted.')
end

local function open_log()
  vim.cmd('split + ' .. vim.fn.fnameescape(vim.lsp.log.get_filename()))
end

---@type gridls.Subcommand[]
return {
  { name = 'new', title = 'New level', keys = new.KEYS, run = new.run },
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
  served('set', 'Set cell', 'set', { 'x', 'y', 'value' }),
  served('fill', 'Fill rectangle', 'fill', { 'x', 'y', 'width', 'height', 'value' }),
  served('flood', 'Flood fill', 'flood', { 'x', 'y', 'value' }),
  served('replace', 'Replace value', 'replace', { 'old', 'new' }),
  served('border', 'Draw border', 'border', { 'value' }),
  served('insert-row', 'Insert row', 'insertRow', { 'y' }),
  served('delete-row', 'Delete row', 'deleteRow', { 'y' }),
  served('insert-column', 'Insert column', 'insertColumn', { 'x' }),
  served('delete-column', 'Delete column', 'deleteColumn', { 'x' }),
  served('resize', 'Resize', 'resize', { 'width', 'height' }),
  served('flip-x', 'Flip left to right', 'flipX', {}),
  served('flip-y', 'Flip top to bottom', 'flipY', {}),
  served('rotate', 'Rotate clockwise', 'rotate', {}),
  served('transpose', 'Transpose', 'transpose', {}),
  served('convert', 'Convert spelling', 'convert', { 'spelling' }),
  served('copy', 'Copy as array', 'copyAs', { 'language' }),
  { name = 'format', title = 'Treat as format', keys = { 'format' }, complete = format.complete, run = format.run },
  { name = 'restart', title = 'Restart the server', keys = {}, run = restart },
  { name = 'log', title = 'Open the log', keys = {}, run = open_log },
}
