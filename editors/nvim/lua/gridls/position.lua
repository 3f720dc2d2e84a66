-- Converts between Neovim's byte columns and the server's positions.

local server = require('gridls.server')

local M = {}

---@return 'utf-8'|'utf-16'|'utf-32'
local function encoding()
  local client = server.client()
  return client and client.offset_encoding or 'utf-16'
end

---@param buffer integer
---@param row integer
---@return string
local function line_at(buffer, row)
  return vim.api.nvim_buf_get_lines(buffer, row, row + 1, false)[1] or ''
end

---@param buffer integer
---@param mark [integer, integer] A line from 1 and a byte from 0, as Neovim gives cursors and marks.
---@return lsp.Position
function M.from_mark(buffer, mark)
  local line = line_at(buffer, mark[1] - 1)
  return { line = mark[1] - 1, character = vim.str_utfindex(line, encoding(), math.min(mark[2], #line), false) }
end

---The cursor of the current window.
---@return lsp.Position
function M.of_cursor()
  return M.from_mark(0, vim.api.nvim_win_get_cursor(0))
end

---@class gridls.Span Bytes of one line, all from 0.
---@field row integer
---@field from integer
---@field to integer

---A converter for many ranges at once. It is good until the buffer changes.
---@param buffer integer
---@return fun(range: lsp.Range): gridls.Span
function M.span_converter(buffer)
  local unit = encoding()
  ---@param position lsp.Position
  ---@return integer
  local function byte(position)
    if unit == 'utf-8' then
      return position.character
    end
    return vim.str_byteindex(line_at(buffer, position.line), unit, position.character, false)
  end
  return function(range)
    return { row = range.start.line, from = byte(range.start), to = byte(range['end']) }
  end
end

return M
