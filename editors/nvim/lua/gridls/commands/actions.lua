-- The commands that the server's code actions and lenses leave to the client.

local catalogue = require('gridls.commands.catalogue')
local legend = require('gridls.commands.legend')
local prompt = require('gridls.commands.prompt')
local results = require('gridls.commands.results')
local server = require('gridls.server')
local task = require('gridls.task')

local M = {}

---@async
---@param buffer integer
---@param title string
---@param request { command: string, position?: lsp.Position, defaults: table<string, string|integer> }
local function ask_and_run(buffer, title, request)
  local keys = (catalogue.entry(request.command) or task.fail()).keys
  local answers = prompt.gather((title:gsub('…$', '')), keys, {}, request.defaults)
  answers.position = request.position
  results.run(buffer, request.command, answers)
end

---@param command lsp.Command
---@param context { bufnr: integer }
local function run(command, context)
  local argument = server.without_nulls((command.arguments or {})[1]) or {}
  task.run(function()
    if command.command == 'gridls.prompt' then
      ask_and_run(context.bufnr, command.title, argument)
    elseif command.command == 'gridls.chooseRole' then
      legend.choose_role(context.bufnr, argument)
    else
      results.run(context.bufnr, command.command, argument)
    end
  end)
end

---@return table<string, fun(command: lsp.Command, context: table)>
function M.client_commands()
  local commands = { ['gridls.prompt'] = run, ['gridls.chooseRole'] = run }
  for name in pairs(results.PRESENTERS) do
    commands[name] = run
  end
  return commands
end

return M
