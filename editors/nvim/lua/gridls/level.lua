-- The life of a buffer with boards: attaching the server and the plugin's extras, and taking them off again.

local Stage = require('gridls.play.stage')
local claim = require('gridls.claim')
local colours = require('gridls.colours')
local config = require('gridls.config')
local host = require('gridls.host')
local lenses = require('gridls.lenses')
local mappings = require('gridls.mappings')
local project = require('gridls.project')
local route = require('gridls.play.route')
local ruler = require('gridls.draw.ruler')
local server = require('gridls.server')
local status = require('gridls.status')
local task = require('gridls.task')
local wrap = require('gridls.wrap')

local M = {}

---The buffers with the filetype, so that its loss is noticed.
---@type table<integer, true>
local levels = {}

---@param buffer integer
function M.refresh(buffer)
  colours.refresh(buffer)
  lenses.refresh(buffer)
  ruler.refresh(buffer)
  status.refresh(buffer)
  wrap.refresh(buffer)
end

---Does nothing to a buffer that is attached already.
---@async
---@param buffer integer
function M.attach(buffer)
  claim.require_file(buffer)
  local client = server.start()
  if not claim.has_boards(buffer) or client.attached_buffers[buffer] then
    return
  elseif claim.is_host(buffer) then
    host.attach(buffer, client)
  else
    vim.lsp.buf_attach_client(buffer, client.id)
    if config.options.row_numbers then
      vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
    end
  end
  M.refresh(buffer)
end

---@param buffer integer
local function enter(buffer)
  status.install(buffer)
  mappings.install(buffer)
  task.run(function()
    M.attach(buffer)
  end, function(message)
    vim.notify_once(message, vim.log.levels.WARN, { title = 'gridls' })
  end)
end

---@param buffer integer
local function leave(buffer)
  Stage.stop(buffer)
  route.hide(buffer)
  status.remove(buffer)
  colours.clear(buffer)
  lenses.clear(buffer)
  ruler.clear(buffer)
  wrap.restore(buffer)
  mappings.remove(buffer)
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
      levels[buffer] = nil
      claim.decline(buffer)
      leave(buffer)
    end
  elseif vim.bo[buffer].buftype == '' then -- A picker's preview has the filetype too.
    levels[buffer] = true
    vim.schedule_wrap(split_at_carriage_returns)(buffer)
    enter(buffer)
  end
end

---@param buffer integer
function M.on_host_change(buffer)
  if claim.is_host(buffer) then
    enter(buffer)
  else
    leave(buffer)
  end
end

---@param news { uri: string, format?: string, spaceIsTile: boolean }
function M.on_format(news)
  local buffer = server.buffer_of(news.uri)
  if not buffer then
    return
  elseif claim.is_host(buffer) then
    -- It stays attached with no format: its only board may be half typed.
    M.refresh(buffer)
  elseif claim.is_level(buffer) and news.format then
    vim.b[buffer].gridls_space_is_tile = news.spaceIsTile
    -- A file that was opened before `setup()` is trimmed before this plugin hears of the write.
    M.keep_spaces(buffer)
    M.refresh(buffer)
  else
    claim.release(buffer)
  end
end

---Takes away EditorConfig's trimming where it would delete cells.
---@param buffer integer
function M.keep_spaces(buffer)
  if vim.b[buffer].gridls_space_is_tile and vim.fn.exists('#nvim.editorconfig') == 1 then
    vim.api.nvim_clear_autocmds({ group = 'nvim.editorconfig', event = 'BufWritePre', buffer = buffer })
  end
end

---Tells a server that has just started what the one before it knew, however it was restarted.
function M.resume()
  for _, buffer in ipairs(vim.tbl_filter(claim.has_boards, vim.api.nvim_list_bufs())) do
    task.run_quietly(function()
      if claim.chosen_format(buffer) then
        server.ask(buffer, 'treatAs', { format = claim.chosen_format(buffer) })
      end
      M.attach(buffer)
      M.refresh(buffer)
    end)
  end
  claim.review_all()
  project.attach_all()
end

---`vim.lsp.enable()` detaches the client from a buffer whose filetype is another's.
---@param buffer integer
function M.keep_attached(buffer)
  if server.client() and claim.is_host(buffer) then
    enter(buffer)
  elseif server.client() then
    project.attach(buffer)
  end
end

return M
