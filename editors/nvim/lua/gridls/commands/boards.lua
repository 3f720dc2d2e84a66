-- `:Grid boards`: every board of the project, with its verdict, in the quickfix list.

local program = require('gridls.commands.program')
local task = require('gridls.task')

local M = {}

---@async
---@param call gridls.Call
function M.run(call)
  local result, folder = program.run(call.buffer, { 'report', '--output-format', 'json' }, 'Judging the boards')
  local boards = vim.json.decode(result.stdout, { luanil = { object = true } }).boards
  if #boards == 0 then
    task.fail('No board was found. :Grid init sets the project up.')
  end
  local items = vim.tbl_map(function(board)
    local name = board.title or ('board %d'):format(board.board)
    return {
      filename = vim.fs.joinpath(folder, board.path),
      lnum = board.line,
      type = board.errors > 0 and 'E' or board.warnings > 0 and 'W' or '',
      text = table.concat({ name, ('%d×%d'):format(board.width, board.height), board.verdict }, ' · '),
    }
  end, boards)
  vim.fn.setqflist({}, ' ', { title = 'Boards, as saved', items = items })
  vim.cmd('botright copen')
end

return M
