-- The line over each board: its size, its verdict, and what `vim.lsp.codelens.run()` can do there.
--
-- The plugin draws it. Neovim's own lenses would offer the size and the verdict as commands, and can be switched on only
-- together with those of a host's other servers.

local claim = require('gridls.claim')
local config = require('gridls.config')
local server = require('gridls.server')
local task = require('gridls.task')

local M = {}

local NAMESPACE = vim.api.nvim_create_namespace('gridls.lenses')
local METHOD = 'textDocument/codeLens'

---Marks the plugin's own request, whose answer keeps its labels.
local WITH_LABELS = {}

---@param lens lsp.CodeLens
---@return boolean
local function is_action(lens)
  return lens.command ~= nil and lens.command.command ~= ''
end

---Keeps the lenses that are only labels from Neovim.
---@param client vim.lsp.Client
function M.hide_labels(client)
  local request = client.request
  ---@param self vim.lsp.Client
  ---@param method string
  ---@param params? table
  ---@param handler? lsp.Handler
  ---@param buffer? integer
  ---@return boolean, integer?
  ---@diagnostic disable-next-line: duplicate-set-field
  function client.request(self, method, params, handler, buffer)
    if method ~= METHOD or not handler or getmetatable(params) == WITH_LABELS then
      return request(self, method, params, handler, buffer)
    end
    return request(self, method, params, function(failure, lenses, context)
      return handler(failure, type(lenses) == 'table' and vim.tbl_filter(is_action, lenses) or lenses, context)
    end, buffer)
  end
end

---@param buffer integer
function M.clear(buffer)
  vim.api.nvim_buf_clear_namespace(buffer, NAMESPACE, 0, -1)
end

---@param buffer integer
---@param lenses lsp.CodeLens[]
local function draw(buffer, lenses)
  -- A user who has Neovim's lenses on sees the actions there.
  local shows_actions = not (vim.lsp.codelens.is_enabled and vim.lsp.codelens.is_enabled({ bufnr = buffer }))
  ---@type table<integer, string[]>
  local titles_by_row = vim.defaulttable(function()
    return {}
  end)
  for _, lens in ipairs(lenses) do
    if lens.command and (shows_actions or not is_action(lens)) then
      table.insert(titles_by_row[lens.range.start.line], vim.fn.strtrans(lens.command.title))
    end
  end
  M.clear(buffer)
  for row, titles in pairs(titles_by_row) do
    local indent = claim.is_host(buffer) and vim.fn.getbufoneline(buffer, row + 1):match('^%s*') or ''
    vim.api.nvim_buf_set_extmark(buffer, NAMESPACE, row, 0, {
      virt_lines = { { { indent .. table.concat(titles, ' | '), 'LspCodeLens' } } },
      virt_lines_above = true,
      right_gravity = false,
      strict = false,
    })
  end
end

---@type fun(buffer: integer)
M.refresh = task.coalesce(function(buffer)
  if not (config.options.code_lens and claim.has_boards(buffer) and server.is_attached(buffer)) then
    return
  end
  local changedtick = vim.b[buffer].changedtick
  local params = setmetatable({ textDocument = { uri = vim.uri_from_bufnr(buffer) } }, WITH_LABELS)
  local lenses = server.request(buffer, METHOD, params) or {}
  if not server.is_attached(buffer) or vim.b[buffer].changedtick ~= changedtick then
    return M.refresh(buffer)
  end
  draw(buffer, lenses)
  M.reveal(buffer)
  if not vim.lsp.codelens.enable then
    -- Neovim 0.11 runs only the lenses that it has been handed.
    ---@diagnostic disable-next-line: deprecated
    vim.lsp.codelens.save(vim.tbl_filter(is_action, lenses), buffer, assert(server.client()).id)
  end
end)

---A line above line 1 starts out scrolled off the top.
---@param buffer integer
function M.reveal(buffer)
  if not claim.has_boards(buffer) then
    return
  end
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    vim.api.nvim_win_call(window, function()
      local lines_above = vim.api.nvim_win_text_height(window, { start_row = 0, end_row = 0 }).fill
      if vim.fn.line('w0') == 1 and lines_above > 0 then
        vim.fn.winrestview({ topfill = lines_above })
      end
    end)
  end
end

return M
