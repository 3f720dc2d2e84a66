-- The plugin's public surface. Every other module is private.

local M = {}

---Defines `:Grid`, and attaches the server to levels, those already open included.
---@param options? gridls.Options
function M.setup(options)
  if vim.fn.has('nvim-0.11') == 0 then
    error('gridls needs Neovim 0.11 or later.', 0)
  end
  require('gridls.config').set(options or {})
  -- Plugin managers add this folder to the runtime path after Neovim has read ftdetect/.
  vim.cmd.runtime('ftdetect/gridls.lua')
  require('gridls.highlights').define()
  require('gridls.commands').define()
  require('gridls.mappings').define()
  require('gridls.events').listen()
end

---The cell under the cursor and the board's size, with `%` escaped for 'statusline'. Empty outside levels.
---@return string
function M.statusline()
  return require('gridls.status').escape(vim.b.gridls_status or '')
end

return M
