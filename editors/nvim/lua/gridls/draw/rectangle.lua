-- The gestures of draw mode that act on a rectangle: the one selected, or else the pen's cell.

local clipboard = require('gridls.draw.clipboard')
local prompt = require('gridls.commands.prompt')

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
function M.outline(pen)
  pen:paint('outline', { pen.anchor or pen.at, pen.at })
end

---@async
---@param pen gridls.Pen
function M.copy(pen)
  pen:lift()
  clipboard.copy(pen.buffer, pen.board.board, pen:region())
  pen:select(false)
end

---@async
---@param pen gridls.Pen
function M.cut(pen)
  pen:change(function()
    clipboard.cut(pen.buffer, pen.board.board, pen:region())
  end)
  pen:select(false)
end

---@async
---@param pen gridls.Pen
function M.put(pen)
  pen:change(function()
    clipboard.put(pen.buffer, pen.board.board, pen:region())
  end)
end

---Moves the cells, and the selection with them, as far as the board allows.
---@async
---@param pen gridls.Pen
---@param across integer
---@param down integer
function M.nudge(pen, across, down)
  local region = pen:region()
  local x = math.max(0, math.min(region.x + across, pen.board.width - region.width))
  local y = math.max(0, math.min(region.y + down, pen.board.height - region.height))
  if x ~= region.x or y ~= region.y then
    pen:edit('move', vim.tbl_extend('error', region, { toX = x, toY = y, isFloating = pen.is_floating }))
    pen:shift(x - region.x, y - region.y)
  end
end

---With no selection, these act on the whole board.
---@async
---@param pen gridls.Pen
function M.turn(pen)
  local turn = prompt.choose('Flip, turn or mirror: ', TURNS, function(choice)
    return choice.title
  end)
  pen:edit(turn.command, { side = turn.side, region = pen.anchor and not turn.side and pen:region() or nil })
end

return M
