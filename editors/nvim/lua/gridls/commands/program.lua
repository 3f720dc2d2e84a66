-- Runs the `gridls` program on a buffer's project.

local binary = require('gridls.binary')
local searches = require('gridls.searches')
local task = require('gridls.task')

local M = {}

---The work is the project's, so a change to a buffer does not end it.
local NO_BUFFER = -1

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

---A refusal ends the task, and so does `:Grid cancel`.
---@async
---@param buffer integer
---@param arguments string[]
---@param on_lines? fun(lines: string[], folder: string) Takes the output as it comes, in place of the result.
---@return vim.SystemCompleted result
---@return string folder
function M.run(buffer, arguments, on_lines)
  local command, advice = binary.command(arguments)
  local folder = folder_for(buffer)
  if vim.fn.isdirectory(folder) == 0 then
    task.fail(('The folder %s does not exist.'):format(folder))
  end
  command = command or task.fail(advice)
  local unfinished, is_cancelled = '', false
  local take_output = vim.schedule_wrap(function(_, output)
    local lines = vim.split(unfinished .. (output or ''), '\n')
    unfinished = table.remove(lines)
    if on_lines and #lines > 0 then
      on_lines(lines, folder)
    end
  end)
  local end_progress
  ---@type vim.SystemCompleted
  local result = task.await_long(function(done)
    local process = vim.system(command, { cwd = folder, text = true, stdout = on_lines and take_output }, done)
    end_progress = searches.begin(NO_BUFFER, function()
      is_cancelled = true
      process:kill('sigterm')
    end)
  end)
  end_progress()
  if is_cancelled then
    task.fail()
  elseif result.code ~= 0 then
    task.fail(vim.trim(result.stderr ~= '' and result.stderr or result.stdout or ''))
  end
  return result, folder
end

return M
