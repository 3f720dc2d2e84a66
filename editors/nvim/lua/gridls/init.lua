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

---The board under the cursor, for a key that starts the game on it. Nil outside levels.
---@return { path: string, board: integer, title: string? }?
function M.current()
  local server, buffer = require('gridls.server'), vim.api.nvim_get_current_buf()
  local client = server.client()
  if not (client and server.is_attached(buffer)) then
    return nil
  end
  local target = { uri = vim.uri_from_bufnr(buffer), position = require('gridls.position').of_cursor() }
  ---@diagnostic disable-next-line: param-type-mismatch -- Neovim's types list only the standard methods.
  local reply = client:request_sync('gridls/internal/cell', target, nil, buffer)
  local place = reply and server.without_nulls(reply.result)
  return place and { path = vim.api.nvim_buf_get_name(buffer), board = place.board, title = place.title }
end

return M
