-- Finds the `gridls` program.

local config = require('gridls.config')

local M = {}

---@return string
local function checkout()
  local this_file = debug.getinfo(1, 'S').source:sub(2)
  return vim.fn.fnamemodify(vim.uv.fs_realpath(this_file) or this_file, ':p:h:h:h:h:h')
end

---@param name string
---@return string?
local function executable(name)
  local path = vim.fn.exepath(name)
  return path ~= '' and path or nil
end

---Looks at the `server` option, then in the plugin's own checkout, then on PATH.
---@return string? path
---@return string? advice What to do when there is no path.
local function find()
  local chosen = config.options.server
  local path, advice
  if chosen then
    path = executable(vim.fs.normalize(chosen))
    advice = ('The "server" option names %s, which is not a program. Correct or remove it.'):format(chosen)
  else
    path = executable(vim.fs.joinpath(checkout(), 'target/release/gridls')) or executable('gridls')
    advice = ('The gridls server was not found. Run `cargo build --release --locked` in %s, '):format(checkout())
      .. 'or put gridls on PATH; then run :Grid restart.'
  end
  return path, not path and advice or nil
end

---The `cmd` of `lsp/gridls.lua`. It is a function so that the user's own can be told from it.
---@param dispatchers vim.lsp.rpc.Dispatchers
---@return vim.lsp.rpc.PublicClient
function M.connect(dispatchers)
  return vim.lsp.rpc.start({ find() or 'gridls', 'lsp' }, dispatchers)
end

---The `cmd` that the user gave `vim.lsp.config()`, unless the `server` option overrules it.
---@return string[]|function|nil
function M.users_command()
  local command = (vim.lsp.config.gridls or {}).cmd
  if command ~= M.connect and not config.options.server then
    return command
  end
end

---The command line that runs gridls, with these arguments.
---@param arguments string[]
---@return string[]? command
---@return string? advice What to do when there is no command.
function M.command(arguments)
  local users = M.users_command()
  local words = type(users) == 'table' and users or {}
  for index, word in ipairs(words) do
    if word == 'lsp' and index > 1 and executable(words[1]) then
      return vim.list_extend(vim.list_slice(words, 1, index - 1), arguments)
    end
  end
  local path, advice = find()
  return path and vim.list_extend({ path }, arguments), advice
end

return M
