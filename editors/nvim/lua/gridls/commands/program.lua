-- Runs the `gridls` program on a buffer's project.

local binary = require('gridls.binary')
local task = require('gridls.task')

local M = {}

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

---A refusal ends the task.
---@async
---@param buffer integer
---@param arguments string[]
---@param doing string Shown meanwhile.
---@return vim.SystemCompleted result
---@return string folder
function M.run(buffer, arguments, doing)
  local program, advice = binary.find()
  local folder = folder_for(buffer)
  if not program then
    task.fail(advice)
  elseif vim.fn.isdirectory(folder) == 0 then
    task.fail(('The folder %s does not exist.'):format(folder))
  end
  task.notify(('%s in %s…'):format(doing, vim.fn.fnamemodify(folder, ':~')))
  ---@type vim.SystemCompleted
  local result = task.await(function(done)
    vim.system(vim.list_extend({ program }, arguments), { cwd = folder, text = true }, done)
  end)
  vim.cmd('redraw | echo ""')
  if result.code ~= 0 then
    task.fail(vim.trim(result.stderr ~= '' and result.stderr or result.stdout or ''))
  end
  return result, folder
end

return M
