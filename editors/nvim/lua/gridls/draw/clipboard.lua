-- A rectangle of cells, kept for putting over any board in any buffer.

local editing = require('gridls.editing')
local server = require('gridls.server')
local task = require('gridls.task')

local M = {}

---@class gridls.Region: gridls.Point
---@field width integer
---@field height integer

---@type string[][]?
local rows

---@param from gridls.Point
---@param to gridls.Point The opposite corner.
---@return gridls.Region
function M.region_between(from, to)
  local width, height = math.abs(to.x - from.x) + 1, math.abs(to.y - from.y) + 1
  return { x = math.min(from.x, to.x), y = math.min(from.y, to.y), width = width, height = height }
end

---@async
---@param buffer integer
---@param board integer
---@param region gridls.Region
function M.copy(buffer, board, region)
  rows = server.execute(buffer, 'gridls.getRegion', { board = board, region = region }).rows
  vim.api.nvim_echo({ { ('Copied %d×%d cells'):format(region.width, region.height) } }, false, {})
end

---Leaves the empty tile.
---@async
---@param buffer integer
---@param board integer
---@param region gridls.Region
function M.cut(buffer, board, region)
  M.copy(buffer, board, region)
  editing.make(buffer, 'gridls.clear', { board = board, region = region })
end

---@async
---@param buffer integer
---@param board integer
---@param corner gridls.Point The top left.
function M.put(buffer, board, corner)
  local copied = rows or task.fail('Copy or cut a rectangle first.')
  editing.make(buffer, 'gridls.paste', { board = board, x = corner.x, y = corner.y, rows = copied })
end

return M
