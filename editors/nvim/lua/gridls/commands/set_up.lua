-- `:Grid init`: runs `gridls init` on the project, and shows the draft beside what it found.

local claim = require('gridls.claim')
local program = require('gridls.commands.program')
local task = require('gridls.task')

local M = {}

local TALLEST_REPORT = 12

---@param text string
local function show_report(text)
  local lines = vim.split(vim.trim(text), '\r?\n')
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_lines(buffer, 0, -1, true, lines)
  vim.bo[buffer].modifiable, vim.bo[buffer].bufhidden = false, 'wipe'
  vim.keymap.set('n', 'q', '<Cmd>close<CR>', { buffer = buffer, nowait = true })
  vim.api.nvim_open_win(buffer, false, { split = 'below', win = -1, height = math.min(#lines + 1, TALLEST_REPORT) })
end

---@async
---@param call gridls.Call
function M.run(call)
  if vim.bo[call.buffer].modified then
    task.fail('gridls init reads the saved files. Write this one first.')
  end
  local result, folder = program.run(call.buffer, { 'init' })
  local draft = vim.fs.joinpath(folder, 'gridls.toml')
  if vim.uv.fs_stat(draft) then
    vim.cmd('vsplit ' .. vim.fn.fnameescape(vim.fn.fnamemodify(draft, ':.')))
  end
  show_report(result.stdout .. result.stderr)
  claim.review_all()
end

return M
