-- A place on a board that moves by cell, whatever the spelling, and paints while it is down.

local highlights = require('gridls.highlights')
local position = require('gridls.position')
local server = require('gridls.server')
local task = require('gridls.task')

---@class gridls.Pen
---@field buffer integer
---@field window integer
---@field board gridls.Board
---@field at gridls.Point
---@field tile? gridls.Tile
---@field stroke? gridls.Point[] While the pen is down. It is only drawn, until lifting makes it one edit.
---@field private cursor? [integer, integer] Where the pen left the cursor.
local Pen = {}
Pen.__index = Pen

local NAMESPACE = vim.api.nvim_create_namespace('gridls.pen')

---@param buffer integer
---@param window integer
---@param board gridls.Board
---@return gridls.Pen
function Pen.new(buffer, window, board)
  return setmetatable({ buffer = buffer, window = window, board = board, at = { x = 0, y = 0 } }, Pen)
end

---@private
---@return boolean
function Pen:is_in_view()
  return vim.api.nvim_win_is_valid(self.window) and vim.api.nvim_win_get_buf(self.window) == self.buffer
end

---Puts the cursor on the last of `points`, and draws the stroke on them all.
---@async
---@private
---@param points gridls.Point[]
function Pen:visit(points)
  local answer = server.ask(self.buffer, 'ranges', { board = self.board.board, cells = points })
  local to_span = position.span_converter(self.buffer)
  for index, range in ipairs(answer and answer.ranges or {}) do
    local span = range and to_span(range)
    if span and self.stroke and self.tile then
      local mark = { virt_text = { { self.tile.value, highlights.of_tile(self.tile) } }, virt_text_pos = 'overlay' }
      vim.api.nvim_buf_set_extmark(self.buffer, NAMESPACE, span.row, span.from, mark)
    end
    if span and index == #points and self:is_in_view() then
      vim.api.nvim_win_set_cursor(self.window, { span.row + 1, span.from })
    end
  end
  self.at = points[#points]
  self.cursor = self:is_in_view() and vim.api.nvim_win_get_cursor(self.window) or nil
end

---Catches up with the board's size, and with a cursor that the mouse or an undo has moved.
---@async
function Pen:follow_cursor()
  local cursor = self:is_in_view() and vim.api.nvim_win_get_cursor(self.window) or task.fail()
  local place = server.ask(self.buffer, 'cell', { position = position.from_mark(self.buffer, cursor) })
  local is_ours = place and place.board == self.board.board
  if is_ours then
    self.board.width, self.board.height = place.width, place.height
  end
  if vim.deep_equal(cursor, self.cursor) then
    return
  elseif place and place.cell and not self.stroke then
    self.board = is_ours and self.board or server.ask(self.buffer, 'board', { board = place.board })
    self.at = { x = place.cell.x, y = place.cell.y }
  end
  self:visit({ self.at })
end

---Stops at the board's edge.
---@async
---@param step gridls.Point
---@param count integer
function Pen:move(step, count)
  local points = {}
  for distance = 1, count do
    local x, y = self.at.x + step.x * distance, self.at.y + step.y * distance
    if x < 0 or y < 0 or x >= self.board.width or y >= self.board.height then
      break
    end
    points[distance] = { x = x, y = y }
  end
  if #points > 0 then
    vim.list_extend(self.stroke or {}, points)
    self:visit(points)
  end
end

---@async
function Pen:lower()
  if not self.tile then
    task.fail("Choose a tile first: press its key, or Tab for the legend's names.")
  end
  self.stroke = { self.at }
  self:visit({ self.at })
end

---Writes the stroke, as one undo step.
---@async
function Pen:lift()
  local cells = self.stroke
  self.stroke = nil
  if not (cells and vim.api.nvim_buf_is_loaded(self.buffer)) then
    return
  end
  -- Keys that were typed ahead would otherwise share a step.
  vim.api.nvim_buf_call(self.buffer, function()
    vim.cmd('let &l:undolevels = &l:undolevels')
  end)
  local keys = { board = self.board.board, cells = cells, value = self.tile.value }
  local ok, failure = pcall(server.ask, self.buffer, 'paint', keys)
  self:drop()
  if not ok then
    error(failure, 0)
  end
  -- The edit may have pushed the cursor off its cell.
  self:visit({ self.at })
end

---Forgets the stroke.
function Pen:drop()
  self.stroke = nil
  if vim.api.nvim_buf_is_valid(self.buffer) then
    vim.api.nvim_buf_clear_namespace(self.buffer, NAMESPACE, 0, -1)
  end
end

---Overwrites the cell. A pen that is down stays down, with the new tile.
---@async
---@param tile gridls.Tile
function Pen:put(tile)
  local was_down = self.stroke ~= nil
  self:lift()
  self.tile = tile
  self:lower()
  if not was_down then
    self:lift()
  end
end

return Pen
