-- The subcommands of `:Grid`, in the order of its menu.

local boards = require('gridls.commands.boards')
local catalogue = require('gridls.commands.catalogue')
local clipboard = require('gridls.draw.clipboard')
local cursor = require('gridls.commands.cursor')
local draw = require('gridls.draw.mode')
local editing = require('gridls.editing')
local format = require('gridls.commands.format')
local level = require('gridls.level')
local new = require('gridls.commands.new')
local playback = require('gridls.play.playback')
local prompt = require('gridls.commands.prompt')
local results = require('gridls.commands.results')
local ruler = require('gridls.draw.ruler')
local searches = require('gridls.searches')
local server = require('gridls.server')
local set_up = require('gridls.commands.set_up')
local task = require('gridls.task')

---@class gridls.Subcommand
---@field name string
---@field title string
---@field group? string Its submenu.
---@field keys string[] Its arguments.
---@field takes_any_number? boolean Of words, for its one key.
---@field complete? async fun(): string[]
---@field run async fun(call: gridls.Call)

---The edits whose own names mean something else here. `false` is for one that another subcommand makes.
local OTHER_NAMES = { copy = 'duplicate', paste = false }

---A subcommand that gathers its keys and hands them to a server command.
---@param entry { name: string, title: string, command: string, group?: string, takesRegion?: boolean }
---@param keys string[]
---@param fixed? table Keys that are not asked for.
---@return gridls.Subcommand
local function served(entry, keys, fixed)
  ---@async
  ---@param call gridls.Call
  local function run(call)
    local _, defaults, place = cursor.read(call)
    if not vim.list_contains(keys, 'x') then
      -- A size with no corner to start from is the board's own.
      defaults = vim.tbl_extend('force', defaults, { width = place.width, height = place.height, to = place.board })
    end
    local answers = prompt.gather(entry.title, catalogue.keys(keys), call.words, defaults)
    answers = vim.tbl_extend('error', answers, fixed or {}, { board = place.board, keepBorder = place.hasBorder })
    answers.region = entry.takesRegion and place.selection or nil
    results.run(call.buffer, entry.command, answers)
  end
  return { name = entry.name, title = entry.title, group = entry.group, keys = keys, run = run }
end

---A server command that is no edit.
---@param name string
---@param title string
---@param command string
---@param keys string[]
---@param fixed? table
---@return gridls.Subcommand
local function query(name, title, command, keys, fixed)
  return served({ name = name, title = title, command = 'gridls.' .. command }, keys, fixed)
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
    local _, _, place = cursor.read(call)
    local cell = place.cell or task.fail('Put the cursor on a cell first.')
    action(call.buffer, place.board, place.selection or clipboard.region_between(cell, cell))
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
local function walk_here(call)
  local position, _, place = cursor.read(call)
  local cell = place.cell or task.fail('Put the cursor on the cell to start from.')
  playback.walk(call.buffer, position, { x = cell.x, y = cell.y })
end

---@async
---@param call gridls.Call
local function start_drawing(call)
  draw.start(call.buffer, (cursor.read(call)))
end

---@param step integer
---@return async fun(call: gridls.Call)
local function turning(step)
  return function(call)
    editing.turn(call.buffer, select(3, cursor.read(call)), step * (tonumber(call.words[1]) or 1))
  end
end

local function cancel()
  task.notify(searches.cancel() and 'The search is cancelled.' or 'No search is under way.')
end

---@async
local function restart()
  server.stop()
  server.start()
  level.resume()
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

local M = {}

---The subcommands that are not the server's edits. They can be named while no server runs.
---@type gridls.Subcommand[]
M.own = {
  { name = 'new', title = 'New level', keys = new.KEYS, run = new.run },
  { name = 'draw', title = 'Draw with the keys', keys = {}, run = start_drawing },
  query('get', 'Get value', 'getValue', { 'x', 'y' }),
  query('find', 'Find value', 'findValue', { 'value' }),
  {
    name = 'play',
    title = 'Play the solution',
    keys = { 'moves' },
    takes_any_number = true,
    complete = move_names,
    run = play,
  },
  { name = 'walk', title = 'Play with the arrow keys', keys = {}, run = walk },
  { name = 'walk-here', title = 'Play from the cursor', keys = {}, run = walk_here },
  query('route', 'Show or hide the route', 'solve', {}),
  query('store', 'Store the solution below the board', 'storeSolution', {}),
  { name = 'boards', title = "List the project's boards", keys = {}, run = boards.run },
  under('Rectangles', on_cells('yank', 'Copy the selected cells', clipboard.copy)),
  under('Rectangles', on_cells('cut', 'Cut the selected cells', clipboard.cut)),
  under('Rectangles', on_cells('put', 'Put them over the board', clipboard.put)),
  under('Packs', { name = 'next-board', title = 'Go to the next board', keys = { 'count' }, run = turning(1) }),
  under('Packs', { name = 'previous-board', title = 'Go to the board before', keys = { 'count' }, run = turning(-1) }),
  under('Spelling', query('copy', 'Copy as array', 'copyAs', { 'language' })),
  under('Spelling', query('copy-rows', 'Copy as a string a row', 'copyAs', { 'language' }, { strings = true })),
  { name = 'ruler', title = 'Show or hide column numbers', keys = {}, run = ruler.toggle },
  { name = 'init', title = 'Set the project up', keys = {}, run = set_up.run },
  { name = 'format', title = 'Treat as format', keys = { 'format' }, complete = format.choices, run = format.run },
  { name = 'cancel', title = 'Cancel the search', keys = {}, run = cancel },
  { name = 'restart', title = 'Restart the server', keys = {}, run = restart },
  { name = 'log', title = 'Open the log', keys = {}, run = open_log },
}

---Where the edits come among the others in the menu.
local EDITS_PLACE = 2

---@async
---@return gridls.Subcommand[]
function M.all()
  local all = vim.list_slice(M.own, 1, EDITS_PLACE)
  for _, entry in ipairs(catalogue.edits()) do
    if OTHER_NAMES[entry.name] ~= false then
      entry.name = OTHER_NAMES[entry.name] or entry.name
      local keys = vim.tbl_map(function(key)
        return key.name
      end, entry.keys)
      table.insert(all, served(entry, keys))
    end
  end
  return vim.list_extend(all, M.own, EDITS_PLACE + 1)
end

return M
