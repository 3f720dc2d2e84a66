-- A board that wraps cannot be read. Source code keeps its own 'wrap' until one of its boards is too wide.

local claim = require('gridls.claim')
local server = require('gridls.server')
local task = require('gridls.task')

local M = {}

---The windows in which each buffer has been unwrapped. It is done once, so the user can turn it on again.
---@type table<integer, table<integer, true>>
local unwrapped = vim.defaulttable(function()
  return {}
end)

---@async
---@param buffer integer
---@return integer
local function widest_row(buffer)
  local widest = 0
  for _, board in ipairs(server.ask(buffer, 'pack')) do
    -- A board on a single line is no picture.
    local rows = vim.api.nvim_buf_get_lines(buffer, board.lines[1], board.lines[2], false)
    for _, row in ipairs(#rows > 1 and rows or {}) do
      widest = math.max(widest, vim.fn.strdisplaywidth(row))
    end
  end
  return widest
end

---@param buffer integer
---@return integer[]
local function wrapping_windows(buffer)
  return vim.tbl_filter(function(window)
    return vim.wo[window].wrap and not unwrapped[buffer][window]
  end, vim.fn.win_findbuf(buffer))
end

---@type fun(buffer: integer)
M.refresh = task.coalesce(function(buffer)
  if not (claim.is_host(buffer) and server.is_attached(buffer)) or #wrapping_windows(buffer) == 0 then
    return
  end
  local widest = widest_row(buffer)
  for _, window in ipairs(wrapping_windows(buffer)) do
    local size = vim.fn.getwininfo(window)[1]
    if widest > size.width - size.textoff then
      unwrapped[buffer][window] = true
      vim.wo[window][0].wrap = false
    end
  end
end)

---@param buffer integer
function M.restore(buffer)
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    if unwrapped[buffer][window] then
      vim.wo[window][0].wrap = true
    end
  end
  unwrapped[buffer] = nil
end

return M
