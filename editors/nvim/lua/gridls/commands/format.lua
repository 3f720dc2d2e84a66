-- `:Grid format`: "Treat as format".

local claim = require('gridls.claim')
local prompt = require('gridls.commands.prompt')
local server = require('gridls.server')
local task = require('gridls.task')

local M = {}

local AUTOMATIC = 'auto'
local COMPLETION_TIMEOUT_MS = 1000

---@async
---@param buffer integer
---@return string[]
local function choices(buffer)
  return vim.list_extend(server.ask(buffer, 'formats').formats, { AUTOMATIC })
end

---Command-line completion cannot call back, so this one request blocks.
---@return string[]
function M.complete()
  local names
  task.run(function()
    names = choices(vim.api.nvim_get_current_buf())
  end, function()
    names = {}
  end)
  vim.wait(COMPLETION_TIMEOUT_MS, function()
    return names ~= nil
  end, 5)
  return names or {}
end

---@async
---@param call gridls.Call
function M.run(call)
  claim.require_file(call.buffer)
  local names = choices(call.buffer)
  local name = call.words[1] or prompt.choose('Treat as format: ', names)
  if not vim.list_contains(names, name) then
    task.fail(('There is no format "%s". Choose from %s.'):format(name, table.concat(names, ', ')))
  end
  claim.treat_as(call.buffer, name ~= AUTOMATIC and name or nil)
end

return M
