-- A place on a board that moves by cell, whatever the spelling, and paints while it is down.

local clipboard = require('gridls.draw.clipboard')
local editing = require('gridls.editing')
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
---@field anchor? gridls.Point While a rectangle is selected, the corner opposite the pen.
---@field is_floating? boolean The selected cells have been nudged, and what they cover is not lost yet.
---@field stroke? gridls.Point[] While the pen is down. It is only drawn, until lifting makes it one edit.
---@field private cursor? [integer, integer] Where the pen left the cursor.
local Pen = {}
Pen.__index = Pen

local NAMESPACE = vim.api.nvim_create_namespace('gridls.pen')
local SELECTION = vim.api.nvim_create_namespace('gridls.selection')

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

---The selection, or else the pen's cell.
---@return gridls.Region
function Pen:region()
  return clipboard.region_between(self.anchor or self.at, self.at)
end

---@async
---@private
function Pen:show_selection()
  local ends, region = {}, self:region()
  for y = region.y, self.anchor and region.y + region.height - 1 or -1 do
    vim.list_extend(ends, { { x = region.x, y = y }, { x = region.x + region.width - 1, y = y } })
  end
  local ranges = #ends > 0
      and (server.ask(self.buffer, 'ranges', { board = self.board.board, cells = ends }) or {}).ranges
    or {}
  local to_span = position.span_converter(self.buffer)
  vim.api.nvim_buf_clear_namespace(self.buffer, SELECTION, 0, -1)
  for index = 1, #ranges, 2 do
    local first, last = ranges[index], ranges[index + 1]
    if first then
      local span = to_span(first)
      local to = last and last.start.line == span.row and to_span(last).to
        or #vim.fn.getbufoneline(self.buffer, span.row + 1)
      local mark = { end_col = to, hl_group = 'Search', strict = false }
      vim.api.nvim_buf_set_extmark(self.buffer, SELECTION, span.row, span.from, mark)
    end
  end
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
  self:show_selection()
end

---Catches up with the board's size, and with a cursor that the mouse or an undo has moved.
---@async
function Pen:follow_cursor()
  local cursor = self:is_in_view() and vim.api.nvim_win_get_cursor(self.window) or task.fail()
  local place = server.ask(self.buffer, 'cell', { position = position.from_mark(self.buffer, cursor) })
  local is_ours = place and place.board == self.board.board
  if is_ours then
    self.board = vim.tbl_extend('force', self.board, place)
  end
  if vim.deep_equal(cursor, self.cursor) then
    return
  elseif place and place.cell and not self.stroke then
    self.anchor = is_ours and self.anchor or nil
    self.board = is_ours and self.board or server.ask(self.buffer, 'board', { board = place.board })
    self.at, self.is_floating = { x = place.cell.x, y = place.cell.y }, false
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
  self.is_floating = false
  if #points > 0 then
    vim.list_extend(self.stroke or {}, points)
    self:visit(points)
  end
end

---Starts a rectangle at the pen, or drops it.
---@async
---@param is_on boolean
function Pen:select(is_on)
  self:lift()
  self.anchor, self.is_floating = is_on and self.at or nil, false
  self:show_selection()
end

---Moves the pen and its selection together.
---@async
---@param across integer
---@param down integer
function Pen:shift(across, down)
  self.is_floating = true
  self.anchor = self.anchor and { x = self.anchor.x + across, y = self.anchor.y + down }
  self:visit({ { x = self.at.x + across, y = self.at.y + down } })
end

---Changes the text, and leaves the pen where it is.
---@async
---@param change async fun()
function Pen:change(change)
  self:lift()
  change()
  -- The change may have pushed the cursor off its cell.
  self:visit({ self.at })
end

---@async
---@param command string
---@param keys table
function Pen:edit(command, keys)
  self:change(function()
    editing.make(self.buffer, 'gridls.' .. command, vim.tbl_extend('error', keys, { board = self.board.board }))
  end)
end

---@async
---@param tool 'brush'|'block'|'outline'
---@param points gridls.Point[]
function Pen:paint(tool, points)
  self:edit('stroke', { tool = tool, points = points, value = self:require_tile().value })
end

---@return gridls.Tile
function Pen:require_tile()
  return self.tile or task.fail("Choose a tile first: press its key, or Tab for the legend's names.")
end

---@async
function Pen:lower()
  self:require_tile()
  self.stroke = { self.at }
  self:visit({ self.at })
end

---Writes the stroke, as one undo step.
---@async
function Pen:lift()
  local cells = self.stroke
  self:drop()
  if cells and vim.api.nvim_buf_is_loaded(self.buffer) then
    self:paint('brush', cells)
  end
end

---Forgets the stroke.
function Pen:drop()
  self.stroke = nil
  if vim.api.nvim_buf_is_valid(self.buffer) then
    vim.api.nvim_buf_clear_namespace(self.buffer, NAMESPACE, 0, -1)
  end
end

---Overwrites the cell or the selection. A pen that is down stays down, with the new tile.
---@async
---@param tile gridls.Tile
function Pen:put(tile)
  local was_down = self.stroke ~= nil
  self:lift()
  self.tile = tile
  if was_down then
    self:lower()
  else
    self:paint('block', { self.anchor or self.at, self.at })
  end
end

return Pen
