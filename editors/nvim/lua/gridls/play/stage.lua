-- Borrows a window for a game or for drawing (its bar, its cursor and some keys), and gives it all back.

local status = require('gridls.status')

---@class gridls.Stage
---@field private buffer integer
---@field private window integer
---@field package view vim.fn.winsaveview.ret
---@field private keys string[]
---@field private did_wrap boolean
---@field package hidden_mappings table[]
local Stage = {}
Stage.__index = Stage

local WINBAR = "%{%get(b:, 'gridls_game', '')%}"

---@class gridls.Bar
---@field badge string
---@field highlight string Of the badge.
---@field message string
---@field help string The first to be cut off.

---What ends each buffer's game or drawing. A buffer has one at a time.
---@type table<integer, fun()>
local endings = {}

---@param buffer integer
---@param ending fun()
function Stage.on_stop(buffer, ending)
  endings[buffer] = ending
end

---@param buffer integer
function Stage.stop(buffer)
  local ending = endings[buffer]
  endings[buffer] = nil
  if ending then
    ending()
  end
end

---@param buffer integer
---@return integer? window
function Stage.window_of(buffer)
  local current = vim.api.nvim_get_current_win()
  return vim.api.nvim_win_get_buf(current) == buffer and current or vim.fn.win_findbuf(buffer)[1]
end

---Splits copy the bar, and a buffer that is left during a game comes back with it.
---@param buffer integer
function Stage.remove_idle_bars(buffer)
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    if vim.wo[window].winbar == WINBAR and not vim.b[buffer].gridls_game then
      vim.wo[window][0].winbar = vim.b[buffer].gridls_former_winbar or ''
    end
  end
end

---@param window integer
---@param controls table<string, function> By key.
---@return gridls.Stage
function Stage.open(window, controls)
  local buffer = vim.api.nvim_win_get_buf(window)
  local self = setmetatable({
    buffer = buffer,
    window = window,
    keys = vim.tbl_keys(controls),
    hidden_mappings = {},
    did_wrap = vim.wo[window].wrap,
  }, Stage)
  vim.api.nvim_win_call(window, function()
    self.view = vim.fn.winsaveview()
    for key, control in pairs(controls) do
      local mapping = vim.fn.maparg(key, 'n', false, true)
      if mapping.buffer == 1 then
        table.insert(self.hidden_mappings, mapping)
      end
      vim.keymap.set('n', key, control, { buffer = buffer, nowait = true, desc = 'gridls control' })
    end
  end)
  vim.b[buffer].gridls_former_winbar = vim.api.nvim_get_option_value('winbar', { win = window, scope = 'local' })
  vim.wo[window][0].winbar = WINBAR
  vim.wo[window][0].wrap = false
  return self
end

---@private
---@return boolean
function Stage:is_in_view()
  return vim.api.nvim_win_is_valid(self.window) and vim.api.nvim_win_get_buf(self.window) == self.buffer
end

---@param bar gridls.Bar
---@param player? gridls.Span The view follows it.
function Stage:show(bar, player)
  local badge, message = status.escape(bar.badge), status.escape(vim.fn.strtrans(bar.message))
  vim.b[self.buffer].gridls_game = ('%%#%s# %s %%* %s  %%<%%=%%#Comment#%s '):format(
    bar.highlight,
    badge,
    message,
    status.escape(vim.fn.strtrans(bar.help))
  )
  if player and self:is_in_view() then
    vim.api.nvim_win_set_cursor(self.window, { player.row + 1, player.from })
  end
  vim.cmd.redrawstatus({ bang = true })
end

---@param restores_view boolean False after an edit, whose cursor must stay.
function Stage:close(restores_view)
  vim.b[self.buffer].gridls_game = nil
  vim.api.nvim_buf_call(self.buffer, function()
    for _, key in ipairs(self.keys) do
      vim.cmd('silent! nunmap <buffer> ' .. key)
    end
    for _, mapping in ipairs(self.hidden_mappings) do
      vim.fn.mapset(mapping)
    end
  end)
  Stage.remove_idle_bars(self.buffer)
  if self:is_in_view() then
    vim.wo[self.window][0].wrap = self.did_wrap
  end
  if restores_view and self:is_in_view() then
    vim.api.nvim_win_call(self.window, function()
      vim.fn.winrestview(self.view --[[@as vim.fn.winrestview.dict]])
    end)
  end
end

return Stage
