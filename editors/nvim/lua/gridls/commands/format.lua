-- `:Grid format`: "Treat as format".

local claim = require('gridls.claim')
local prompt = require('gridls.commands.prompt')
local server = require('gridls.server')
local task = require('gridls.task')

local M = {}

local AUTOMATIC = 'auto'

---@async
---@param buffer? integer The current one, without it.
---@return string[]
function M.choices(buffer)
  return vim.list_extend(server.ask(buffer or vim.api.nvim_get_current_buf(), 'formats').formats, { AUTOMATIC })
end

---@async
---@param call gridls.Call
function M.run(call)
  claim.require_file(call.buffer)
  local names = M.choices(call.buffer)
  local name = call.words[1] or prompt.choose('Treat as format: ', names)
  if not vim.list_contains(names, name) then
    task.fail(('There is no format "%s". Choose from %s.'):format(name, table.concat(names, ', ')))
  end
  claim.treat_as(call.buffer, name ~= AUTOMATIC and name or nil)
end

return M
