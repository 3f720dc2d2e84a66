-- Drives a scene from the arrow keys. The server replays all the moves so far, so no rule lives here.

local server = require('gridls.server')
local task = require('gridls.task')

local M = {}

local STRAIGHT_MOVES = {
  ['<Up>'] = 'Up',
  ['<Down>'] = 'Down',
  ['<Left>'] = 'Left',
  ['<Right>'] = 'Right',
  k = 'Up',
  j = 'Down',
  h = 'Left',
  l = 'Right',
}

---The corners of a number pad.
local DIAGONAL_MOVES =
  { ['<Home>'] = 'UpLeft', ['<PageUp>'] = 'UpRight', ['<End>'] = 'DownLeft', ['<PageDown>'] = 'DownRight' }

---@param scene gridls.Scene
---@param show fun(count: integer)
---@return gridls.Driver
function M.new(scene, show)
  local canvas = scene.canvas
  ---@type string[]
  local moves = {}
  ---Keys wait their turn, so that fast typing is played in order.
  ---@type function[]
  local queue = {}

  ---@async
  local function drain()
    while queue[1] do
      queue[1]()
      local keys = { board = canvas.board.board, moves = table.concat(moves, ' ') }
      scene:load(server.execute(canvas.buffer, 'gridls.playback', keys))
      -- Moves after the end were dropped, and must not need undoing.
      moves = vim.list_slice(moves, 1, #scene.game.steps)
      show(#moves)
      table.remove(queue, 1)
    end
  end

  ---@param change function Alters `moves`.
  ---@return function
  local function control(change)
    return function()
      table.insert(queue, change)
      if #queue == 1 then
        task.run(drain, function(message)
          queue, moves = {}, vim.list_slice(moves, 1, scene.shown)
          task.warn(message)
        end)
      end
    end
  end

  local controls = {
    u = control(function()
      table.remove(moves)
    end),
    r = control(function()
      moves = {}
    end),
  }
  if canvas.board.storesSolutions then
    controls.s = function()
      task.run(function()
        local keys = { board = canvas.board.board, moves = table.concat(moves, ' ') }
        server.execute(canvas.buffer, 'gridls.storeSolution', keys)
      end)
    end
  end
  local has_diagonals = canvas.board.movement == '8-way'
  for key, move in pairs(vim.tbl_extend('error', STRAIGHT_MOVES, has_diagonals and DIAGONAL_MOVES or {})) do
    controls[key] = control(function()
      table.insert(moves, move)
    end)
  end

  return {
    help = ('arrows%s move  u undo  r again%s  q quit'):format(
      has_diagonals and ' Home End PgUp PgDn' or '',
      controls.s and '  s store a win' or ''
    ),
    controls = controls,
    start = function()
      show(0)
    end,
    badge = function()
      return ('%d %s'):format(scene.shown, scene.shown == 1 and 'move' or 'moves')
    end,
    stop = function()
      queue = {}
    end,
  }
end

return M
