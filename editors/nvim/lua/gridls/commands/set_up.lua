-- `:Grid init`: runs `gridls init` on the project, and shows the draft beside what it found.

local binary = require('gridls.binary')
local claim = require('gridls.claim')
local task = require('gridls.task')

local M = {}

local TALLEST_REPORT = 12

---The buffer's repository, else the working directory if the buffer is under it, else the buffer's folder.
---@param buffer integer
---@return string
local function folder_for(buffer)
  local name, working = vim.api.nvim_buf_get_name(buffer), vim.fn.getcwd()
  if name == '' or vim.bo[buffer].buftype ~= '' then
    return working
  end
  return vim.fs.root(buffer, '.git') or (vim.fs.relpath(working, name) and working) or vim.fs.dirname(name)
end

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
  local program, advice = binary.find()
  local folder = folder_for(call.buffer)
  if not program then
    task.fail(advice)
  elseif vim.bo[call.buffer].modified then
    task.fail('gridls init reads the saved files. Write this one first.')
  elseif vim.fn.isdirectory(folder) == 0 then
    task.fail(('The folder %s does not exist.'):format(folder))
  end
  task.notify(('Looking for levels in %s…'):format(vim.fn.fnamemodify(folder, ':~')))
  ---@type vim.SystemCompleted
  local result = task.await(function(done)
    vim.system({ program, 'init' }, { cwd = folder, text = true }, done)
  end)
  vim.cmd('redraw | echo ""')
  if result.code ~= 0 then
    task.fail(vim.trim(result.stderr ~= '' and result.stderr or result.stdout or ''))
  end
  local draft = vim.fs.joinpath(folder, 'gridls.toml')
  if vim.uv.fs_stat(draft) then
    vim.cmd('vsplit ' .. vim.fn.fnameescape(vim.fn.fnamemodify(draft, ':.')))
  end
  show_report(result.stdout .. result.stderr)
  claim.review_all()
end

return M
