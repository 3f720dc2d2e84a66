-- The gestures of draw mode that act on a rectangle: the one selected, or else the pen's cell.

local clipboard = require('gridls.draw.clipboard')
local prompt = require('gridls.commands.prompt')
local server = require('gridls.server')

local M = {}

---@type { title: string, command: string, side?: string }[]
local TURNS = {
  { title = 'Flip left to right', command = 'flipX' },
  { title = 'Flip top to bottom', command = 'flipY' },
  { title = 'Rotate clockwise', command = 'rotate' },
  { title = "Mirror the board's left half", command = 'mirror', side = 'left' },
  { title = "Mirror the board's right half", command = 'mirror', side = 'right' },
  { title = "Mirror the board's top half", command = 'mirror', side = 'top' },
  { title = "Mirror the board's bottom half", command = 'mirror', side = 'bottom' },
}

---@async
---@param pen gridls.Pen
---@param command string
---@param keys table
local function edit(pen, command, keys)
  pen:edit(function()
    server.execute(pen.buffer, 'gridls.' .. command, vim.tbl_extend('error', keys, { board = pen.board.board }))
  end)
end

---@async
---@param pen gridls.Pen
---@param tile gridls.Tile
function M.fill(pen, tile)
  pen.tile = tile
  edit(pen, 'fill', vim.tbl_extend('error', pen:region(), { value = tile.value }))
end

---@async
---@param pen gridls.Pen
function M.outline(pen)
  edit(pen, 'border', { region = pen:region(), value = pen:require_tile().value })
end

---@async
---@param pen gridls.Pen
function M.copy(pen)
  clipboard.copy(pen.buffer, pen.board.board, pen:region())
  pen:select(false)
end

---@async
---@param pen gridls.Pen
function M.cut(pen)
  pen:edit(function()
    clipboard.cut(pen.buffer, pen.board.board, pen:region())
  end)
  pen:select(false)
end

---@async
---@param pen gridls.Pen
function M.put(pen)
  pen:edit(function()
    clipboard.put(pen.buffer, pen.board.board, pen:region())
  end)
end

---Moves the cells, and the selection with them.
---@async
---@param pen gridls.Pen
---@param across integer
---@param down integer
function M.nudge(pen, across, down)
  local region = pen:region()
  edit(pen, 'move', vim.tbl_extend('error', region, { toX = region.x + across, toY = region.y + down }))
  pen:shift(across, down)
end

---With no selection, these act on the whole board.
---@async
---@param pen gridls.Pen
function M.turn(pen)
  local turn = prompt.choose('Flip, turn or mirror: ', TURNS, function(choice)
    return choice.title
  end)
  edit(pen, turn.command, { side = turn.side, region = pen.anchor and not turn.side and pen:region() or nil })
end

return M
