-- Makes the server's edits, and goes to the board that each says to show.

local position = require('gridls.position')
local server = require('gridls.server')
local task = require('gridls.task')

local M = {}

---Puts the cursor on the first cell of a board.
---@async
---@param buffer integer
---@param board integer
function M.go_to(buffer, board)
  local answer = server.ask(buffer, 'ranges', { board = board, cells = { { x = 0, y = 0 } } })
  local window = buffer == vim.api.nvim_get_current_buf() and 0 or vim.fn.win_findbuf(buffer)[1]
  if answer and answer.ranges[1] and window then
    local span = position.span_converter(buffer)(answer.ranges[1])
    vim.api.nvim_win_set_cursor(window, { span.row + 1, span.from })
  end
end

---@async
---@param buffer integer
---@param place { board: integer, boards: integer }
---@param step integer How many boards on, or back.
function M.turn(buffer, place, step)
  local board = math.max(1, math.min(place.board + step, place.boards))
  if board == place.board then
    task.fail(('This is the %s board of the file.'):format(step > 0 and 'last' or 'first'))
  end
  M.go_to(buffer, board)
end

---One undo step.
---@async
---@param buffer integer
---@param command string
---@param keys table With `board` or `position`.
function M.make(buffer, command, keys)
  local before = server.ask(buffer, 'cell', { board = keys.board, position = keys.position }) or {}
  -- Keys that were typed ahead would otherwise share a step.
  vim.api.nvim_buf_call(buffer, function()
    vim.cmd('let &l:undolevels = &l:undolevels')
  end)
  local focus = server.ask(buffer, 'edit', vim.tbl_extend('force', keys, { command = command }))
  local after = server.ask(buffer, 'cell', { board = focus.board }) or before
  if after.board ~= before.board or after.boards ~= before.boards then
    M.go_to(buffer, focus.board)
  end
end

return M
