-- Wires the editor's events and the server's notifications to the modules that act on them.

local Stage = require('gridls.play.stage')
local actions = require('gridls.commands.actions')
local claim = require('gridls.claim')
local colours = require('gridls.colours')
local config = require('gridls.config')
local highlights = require('gridls.highlights')
local host = require('gridls.host')
local lenses = require('gridls.lenses')
local level = require('gridls.level')
local project = require('gridls.project')
local route = require('gridls.play.route')
local ruler = require('gridls.draw.ruler')
local server = require('gridls.server')
local status = require('gridls.status')
local task = require('gridls.task')
local wrap = require('gridls.wrap')

local M = {}

local TYPING_PAUSE_MS = 200

---@param buffer integer
local function after_typing(buffer)
  claim.on_typing(buffer)
  route.refresh(buffer)
  wrap.refresh(buffer)
end

---@param buffer integer
local function redraw_sight(buffer)
  colours.refresh(buffer)
  ruler.refresh(buffer)
end

---WinScrolled names only the first of the windows that moved.
local function redraw_scrolled()
  for key in pairs(vim.v.event) do
    local window = tonumber(key)
    if window and vim.api.nvim_win_is_valid(window) then
      redraw_sight(vim.api.nvim_win_get_buf(window))
    end
  end
end

local refresh_lenses = task.debounce(TYPING_PAUSE_MS, lenses.refresh)

---@return integer[]
local function buffers_with_boards()
  return vim.tbl_filter(claim.has_boards, vim.api.nvim_list_bufs())
end

---Out of the box, Neovim shows a diagnostic only as a sign, and only once Insert mode ends.
---@param client vim.lsp.Client
local function show_messages(client)
  local own = vim.diagnostic.config() or {}
  local options = { update_in_insert = true, virtual_text = not (own.virtual_text or own.virtual_lines) or nil }
  vim.diagnostic.config(options, vim.lsp.diagnostic.get_namespace(client.id, false))
end

local has_started_before = false

---@param client vim.lsp.Client
local function adapt(client)
  -- The plugin colours the lines in sight itself: Neovim's one answer for the whole file is cut short on a large board.
  client.server_capabilities.semanticTokensProvider = nil
  host.restrain(client)
  lenses.hide_labels(client)
  if config.options.messages then
    show_messages(client)
  end
  if has_started_before then
    vim.schedule(level.resume)
  end
  has_started_before = true
end

local function listen_to_server()
  server.extensions = {
    commands = actions.client_commands(),
    on_init = adapt,
    handlers = {
      ['gridls/internal/format'] = function(_, news)
        level.on_format(server.without_nulls(news))
      end,
      ['gridls/internal/configChanged'] = function()
        claim.review_all()
        vim.iter(buffers_with_boards()):each(level.refresh)
        vim.iter(buffers_with_boards()):each(route.refresh)
      end,
      ['textDocument/publishDiagnostics'] = function(failure, report, context)
        vim.lsp.handlers['textDocument/publishDiagnostics'](failure, report, context)
        project.on_diagnostics(report)
        -- Every change is followed by these, and so is a verdict that comes late.
        local buffer = server.buffer_of(report.uri)
        if buffer then
          refresh_lenses(buffer)
        end
      end,
      ['workspace/codeLens/refresh'] = function()
        vim.iter(buffers_with_boards()):each(refresh_lenses)
        return vim.NIL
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
  on({ 'TextChanged', 'TextChangedI' }, task.debounce(TYPING_PAUSE_MS, after_typing))
  on({ 'CursorMoved', 'CursorMovedI', 'TextChanged', 'TextChangedI', 'BufEnter' }, status.refresh)
  on({ 'BufReadPost', 'BufNewFile', 'BufFilePost' }, vim.schedule_wrap(project.attach), 'gridls.toml')
  on('LspAttach', vim.schedule_wrap(server.stop_bare_clients))
  on('LspDetach', vim.schedule_wrap(level.keep_attached))
  on({ 'BufWinEnter', 'WinResized' }, wrap.refresh)
  on('DirChanged', project.watch)
  on('BufWinEnter', redraw_sight)
  on('WinScrolled', redraw_scrolled)
  on('BufWinEnter', status.install)
  on('BufWinEnter', Stage.remove_idle_bars)
  on('BufWritePre', level.keep_spaces)
  on('BufWritePost', claim.review_unclaimed)
  on('BufWritePost', claim.review_all, 'gridls.toml')
  on({ 'BufWinLeave', 'BufUnload' }, Stage.stop)
  on('BufUnload', route.hide)
  on('BufWipeout', claim.forget)
  on('ColorScheme', highlights.define)
  on('OptionSet', highlights.define, 'background')

  on('BufWinEnter', vim.schedule_wrap(lenses.reveal))

  -- Unlike TextChanged, this comes for a buffer that is not the current one too.
  vim.api.nvim_create_autocmd('LspNotify', {
    group = group,
    callback = function(event)
      local is_change = event.data.method == 'textDocument/didChange'
      local buffer = is_change and server.buffer_of(event.data.params.textDocument.uri)
      if buffer then
        redraw_sight(buffer)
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
  claim.on_host_change = level.on_host_change
  server.stop_bare_clients()
  listen_to_server()
  listen_to_editor()
  -- A plugin manager may load this plugin after files are open.
  vim.iter(vim.api.nvim_list_bufs()):filter(vim.api.nvim_buf_is_loaded):each(catch_up)
  project.attach_all()
  project.watch()
end

return M
