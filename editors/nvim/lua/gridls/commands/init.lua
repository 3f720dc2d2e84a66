-- The `:Grid` command: dispatch and completion.

local catalogue = require('gridls.commands.catalogue')
local cursor = require('gridls.commands.cursor')
local menu = require('gridls.commands.menu')
local subcommands = require('gridls.commands.subcommands')
local task = require('gridls.task')

local M = {}

local COMPLETION_TIMEOUT_MS = 2000

---@async
---@param name string
---@return gridls.Subcommand?
local function named(name)
  ---@param subcommand gridls.Subcommand
  ---@return boolean
  local function is_it(subcommand)
    return subcommand.name == name
  end
  return vim.iter(subcommands.own):find(is_it) or vim.iter(subcommands.all()):find(is_it)
end

---@async
---@param name? string
---@return gridls.Subcommand
local function pick(name)
  if name then
    return named(name) or task.fail((':Grid has no subcommand "%s". :Grid alone lists them.'):format(name))
  end
  return menu.choose()
end

---@param arguments vim.api.keyset.create_user_command.command_args
local function run(arguments)
  local call = cursor.note(arguments)
  task.run_before_keys(function()
    local subcommand = pick(arguments.fargs[1])
    if #call.words > #subcommand.keys and not subcommand.takes_any_number then
      local usage = vim.trim(subcommand.name .. ' ' .. table.concat(subcommand.keys, ' '):upper())
      task.fail(('Too many arguments. Usage: :Grid %s'):format(usage))
    end
    subcommand.run(call)
  end)
end

---@async
---@param words string[] The finished words after `:Grid`.
---@param lead string
---@return string[]
local function candidates(words, lead)
  if #words == 0 then
    return vim.tbl_map(function(subcommand)
      return subcommand.name
    end, subcommands.all())
  end
  local subcommand = named(words[1])
  local key = subcommand and subcommand.keys[subcommand.takes_any_number and 1 or #words]
  if not (subcommand and key) then
    return {}
  elseif subcommand.complete then
    return subcommand.complete()
  end
  local asked = catalogue.keys({ key })[1] or { choices = {} }
  return asked.completion and vim.fn.getcompletion(lead, asked.completion) or asked.choices
end

---@param lead string
---@param line string
---@param column integer
---@return string[]
local function complete(lead, line, column)
  local finished = line:sub(1, column - #lead):match('Gr?i?d?%s+(.*)$') or ''
  local found
  task.run(function()
    found = candidates(vim.split(finished, '%s+', { trimempty = true }), lead)
  end, function()
    found = { 'log', 'restart' }
  end)
  -- Command-line completion cannot call back, so it waits for the server.
  vim.wait(COMPLETION_TIMEOUT_MS, function()
    return found ~= nil
  end, 1)
  return vim.tbl_filter(function(candidate)
    return vim.startswith(candidate:lower(), lead:lower())
  end, found or {})
end

function M.define()
  vim.api.nvim_create_user_command('Grid', run, {
    nargs = '*',
    range = true,
    complete = complete,
    desc = 'Edit, search or play the level',
  })
end

return M
