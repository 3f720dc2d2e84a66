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
function M.find()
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

return M
