-- Wires the editor's events and the server's notifications to the modules that act on them.

local Stage = require('gridls.play.stage')
local actions = require('gridls.commands.actions')
local claim = require('gridls.claim')
local highlights = require('gridls.highlights')
local lenses = require('gridls.lenses')
local level = require('gridls.level')
local playback = require('gridls.play.playback')
local route = require('gridls.play.route')
local server = require('gridls.server')
local status = require('gridls.status')
local task = require('gridls.task')

local M = {}

local TYPING_PAUSE_MS = 200

---@param buffer integer
local function after_change(buffer)
  claim.review_unclaimed(buffer)
  lenses.refresh(buffer)
  route.refresh(buffer)
end

local function listen_to_server()
  server.extensions = {
    commands = actions.client_commands(),
    handlers = {
      ['gridls/internal/format'] = function(_, news)
        level.on_format(server.without_nulls(news))
      end,
      ['gridls/internal/configChanged'] = function()
        claim.review_all()
        vim.iter(vim.api.nvim_list_bufs()):filter(claim.is_level):each(after_change)
      end,
    },
  }
end

local function listen_to_editor()
  local group = vim.api.nvim_create_augroup('gridls', {})
  ---@param events string|string[]
  ---@param action fun(buffer: integer)
  ---@param pattern? string
  local function on(events, action, pattern)
    vim.api.nvim_create_autocmd(events, {
      group = group,
      pattern = pattern,
      callback = function(event)
        action(event.buf)
      end,
    })
  end

  on('FileType', level.on_filetype)
  -- Scheduled, so that Neovim's own filetype detection has had its say.
  on({ 'BufReadPost', 'BufNewFile', 'BufFilePost' }, vim.schedule_wrap(claim.on_read))
  on({ 'TextChanged', 'TextChangedI' }, task.debounce(TYPING_PAUSE_MS, after_change))
  on({ 'CursorMoved', 'CursorMovedI', 'TextChanged', 'TextChangedI', 'BufEnter' }, status.refresh)
  on('BufWinEnter', status.install)
  on('BufWinEnter', Stage.remove_idle_bars)
  on('BufWritePre', level.keep_spaces)
  on('BufWritePost', claim.review_unclaimed)
  on('BufWritePost', claim.review_all, 'gridls.toml')
  on({ 'BufWinLeave', 'BufUnload' }, playback.stop)
  on('BufUnload', route.hide)
  on('BufWipeout', claim.forget)
  on('ColorScheme', highlights.define)
  on('OptionSet', highlights.define, 'background')

  local reveal_lenses = vim.schedule_wrap(lenses.reveal)
  on('BufWinEnter', reveal_lenses)
  vim.api.nvim_create_autocmd('LspRequest', {
    group = group,
    callback = function(event)
      local request = event.data.request
      if request.method == 'textDocument/codeLens' and request.type == 'complete' then
        -- The event comes before the reply is handled.
        vim.schedule(function()
          reveal_lenses(request.bufnr)
        end)
      end
    end,
  })
end

---@param buffer integer
local function catch_up(buffer)
  if vim.bo[buffer].filetype ~= 'gridls' and vim.filetype.match({ buf = buffer }) == 'gridls' then
    vim.bo[buffer].filetype = 'gridls'
  else
    level.on_filetype(buffer)
    claim.review_unclaimed(buffer)
  end
end

function M.listen()
  listen_to_server()
  listen_to_editor()
  -- A plugin manager may load this plugin after files are open.
  vim.iter(vim.api.nvim_list_bufs()):filter(vim.api.nvim_buf_is_loaded):each(catch_up)
end

return M
