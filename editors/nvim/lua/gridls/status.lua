-- Keeps `b:gridls_status` up to date, and puts it in the default status line.

local claim = require('gridls.claim')
local config = require('gridls.config')
local position = require('gridls.position')
local server = require('gridls.server')
local task = require('gridls.task')

local M = {}

local ITEM = "%{get(b:, 'gridls_status', '')}   "
local LONGEST_VALUE = 20

---What Neovim 0.11 draws while 'statusline' is empty.
local CLASSIC_STATUSLINE = '%<%f %h%w%m%r%=%-14.(%l,%c%V%) %P'

---@class gridls.Place The server's answer to `cell`.
---@field format string
---@field board integer
---@field boards integer
---@field width integer
---@field height integer
---@field hasBorder? boolean
---@field isPack? boolean
---@field selection? gridls.Region
---@field cell? { x: integer, y: integer, value: string, tile?: string }

---@param text string
---@return string
function M.escape(text)
  return (text:gsub('%%', '%%%%'))
end

---@param place gridls.Place
---@return string
local function describe(place)
  local parts = {}
  if place.cell then
    local label = place.cell.tile or place.cell.value
    local short = vim.fn.strcharpart(label, 0, LONGEST_VALUE)
    parts[1] = ('(%d, %d) %s'):format(place.cell.x, place.cell.y, short == label and label or short .. '…')
  end
  table.insert(parts, ('%s %d×%d'):format(place.format, place.width, place.height))
  if place.boards > 1 then
    table.insert(parts, ('board %d/%d'):format(place.board, place.boards))
  end
  return vim.fn.strtrans(table.concat(parts, ' · '))
end

---Replies may overtake each other, and only the last request for a buffer counts.
---@type table<integer, integer>
local latest_requests = {}

---@param buffer integer
function M.refresh(buffer)
  if not (buffer == vim.api.nvim_get_current_buf() and claim.has_boards(buffer) and server.is_attached(buffer)) then
    return
  end
  local request = (latest_requests[buffer] or 0) + 1
  latest_requests[buffer] = request
  task.run_quietly(function()
    local place = server.ask(buffer, 'cell', { position = position.of_cursor() })
    if request == latest_requests[buffer] and claim.has_boards(buffer) then
      -- In source code, gridls is silent away from a board.
      local is_shown = place and (place.cell or claim.is_level(buffer))
      vim.b[buffer].gridls_status = is_shown and describe(place) or ''
      vim.cmd.redrawstatus()
    end
  end)
end

---@return string default
---@return string with_cell
local function statuslines()
  local default = vim.api.nvim_get_option_info2('statusline', {}).default --[[@as string]]
  local base = default ~= '' and default or CLASSIC_STATUSLINE
  return default, (base:gsub('%%=', '%%=' .. M.escape(ITEM), 1))
end

---@param buffer integer
function M.install(buffer)
  if not (config.options.statusline and claim.has_boards(buffer)) then
    return
  end
  local default, with_cell = statuslines()
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    if vim.wo[window].statusline == default then
      vim.wo[window][0].statusline = with_cell
    end
  end
end

---@param buffer integer
function M.remove(buffer)
  vim.b[buffer].gridls_status = nil
  local _, with_cell = statuslines()
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    if vim.wo[window].statusline == with_cell then
      vim.wo[window][0].statusline = ''
    end
  end
end

return M
