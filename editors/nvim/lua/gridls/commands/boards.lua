-- `:Grid boards`: every board of the project, with its verdict, in the quickfix list.

local program = require('gridls.commands.program')
local task = require('gridls.task')

local M = {}

---@param board table A line of `gridls report --stream`.
---@param folder string
---@return vim.quickfix.entry
local function item_of(board, folder)
  local name = board.title or ('board %d'):format(board.board)
  return {
    filename = vim.fs.joinpath(folder, board.path),
    lnum = board.line,
    type = (board.errors or 0) > 0 and 'E' or (board.warnings or 0) > 0 and 'W' or '',
    text = table.concat({ name, ('%d×%d'):format(board.width, board.height), board.verdict or 'judging…' }, ' · '),
  }
end

---The boards are listed at once, and their verdicts are filled in as they come.
---@async
---@param call gridls.Call
function M.run(call)
  local items, places, list = {}, {}, nil
  program.run(call.buffer, { 'report', '--stream' }, function(lines, folder)
    for _, line in ipairs(lines) do
      local board = vim.json.decode(line, { luanil = { object = true } })
      local id = board.board .. ' ' .. board.path
      places[id] = places[id] or #items + 1
      items[places[id]] = item_of(board, folder)
    end
    if list then
      -- 'u' keeps the current entry.
      vim.fn.setqflist({}, 'u', { id = list, items = items })
    else
      vim.fn.setqflist({}, ' ', { title = 'Boards, as saved', items = items })
      list = vim.fn.getqflist({ id = 0 }).id
      vim.cmd('botright copen')
      vim.wo[0][0].linebreak = true
    end
  end)
  if #items == 0 then
    task.fail('No board was found. :Grid init sets the project up.')
  end
end

return M
