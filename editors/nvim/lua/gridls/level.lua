-- A level buffer's life: attaching the server and the plugin's extras, and taking them off again.

local claim = require('gridls.claim')
local config = require('gridls.config')
local lenses = require('gridls.lenses')
local playback = require('gridls.play.playback')
local route = require('gridls.play.route')
local server = require('gridls.server')
local status = require('gridls.status')
local task = require('gridls.task')

local M = {}

---@type table<integer, true>
local levels = {}

---Out of the box, Neovim shows a diagnostic only as a sign, and only once Insert mode ends.
---@param client vim.lsp.Client
local function show_messages(client)
  local own = vim.diagnostic.config() or {}
  local options = { update_in_insert = true, virtual_text = not (own.virtual_text or own.virtual_lines) or nil }
  vim.diagnostic.config(options, vim.lsp.diagnostic.get_namespace(client.id, false))
end

---Does nothing to a buffer that is attached already.
---@async
---@param buffer integer
function M.attach(buffer)
  claim.require_file(buffer)
  local client = server.start()
  if claim.chosen_format(buffer) and not client.attached_buffers[buffer] then
    -- A restarted server has forgotten the choice.
    server.ask(buffer, 'treatAs', { format = claim.chosen_format(buffer) })
  end
  if not claim.is_level(buffer) or client.attached_buffers[buffer] then
    return
  end
  if config.options.messages then
    show_messages(client)
  end
  vim.lsp.buf_attach_client(buffer, client.id)
  if config.options.row_numbers then
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  end
  lenses.refresh(buffer)
  status.refresh(buffer)
end

---@param buffer integer
local function leave(buffer)
  levels[buffer] = nil
  claim.decline(buffer)
  playback.stop(buffer)
  route.hide(buffer)
  status.remove(buffer)
  vim.b[buffer].gridls_space_is_tile = nil
  local client = server.client()
  if client and client.attached_buffers[buffer] then
    vim.lsp.buf_detach_client(buffer, client.id)
  end
end

---Neovim reads a file with CR line ends as one line, where the server sees rows and would edit lines that are not there.
---@param buffer integer
local function split_at_carriage_returns(buffer)
  local is_one_line = claim.is_level(buffer) and vim.api.nvim_buf_line_count(buffer) == 1
  if is_one_line and not vim.bo[buffer].modified and vim.fn.getbufoneline(buffer, 1):find('\r.') then
    vim.api.nvim_buf_call(buffer, function()
      vim.cmd('silent edit ++fileformat=mac')
    end)
  end
end

---@param buffer integer
function M.on_filetype(buffer)
  if not claim.is_level(buffer) then
    if levels[buffer] then
      leave(buffer)
    end
  elseif vim.bo[buffer].buftype == '' then -- A picker's preview has the filetype too.
    levels[buffer] = true
    status.install(buffer)
    vim.schedule_wrap(split_at_carriage_returns)(buffer)
    task.run(function()
      M.attach(buffer)
    end, function(message)
      vim.notify_once(message, vim.log.levels.WARN, { title = 'gridls' })
    end)
  end
end

---@param news { uri: string, format?: string, spaceIsTile: boolean }
function M.on_format(news)
  for buffer in pairs(levels) do
    if claim.is_level(buffer) and vim.uri_from_bufnr(buffer) == news.uri then
      if news.format then
        vim.b[buffer].gridls_space_is_tile = news.spaceIsTile
        status.refresh(buffer)
      else
        claim.release(buffer)
      end
    end
  end
end

---Takes away EditorConfig's trimming where it would delete cells.
---@param buffer integer
function M.keep_spaces(buffer)
  if vim.b[buffer].gridls_space_is_tile and vim.fn.exists('#nvim.editorconfig') == 1 then
    vim.api.nvim_clear_autocmds({ group = 'nvim.editorconfig', event = 'BufWritePre', buffer = buffer })
  end
end

---@async
function M.restart()
  server.stop()
  server.start()
  for _, buffer in ipairs(vim.tbl_filter(claim.is_level, vim.tbl_keys(levels))) do
    task.run_quietly(function()
      M.attach(buffer)
    end)
  end
  claim.review_all()
end

return M
