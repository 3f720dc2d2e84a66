-- Source files that hold boards. There gridls is a guest: the file keeps its settings and its other servers.

local server = require('gridls.server')

local M = {}

---The server reads no larger source file.
local LARGEST_BYTES = 4 * 1024 * 1024

---Neovim renames and formats with every client that offers to, so a guest offers only these.
local GUEST_METHODS = {
  ['textDocument/codeAction'] = true,
  ['textDocument/codeLens'] = true,
  ['textDocument/definition'] = true,
  ['textDocument/documentSymbol'] = true,
  ['textDocument/hover'] = true,
}

local is_attaching = false

---@type string[]?
local extensions

---False until the server has said which extensions are those of source files.
---@param buffer integer
---@return boolean
function M.is_known_source(buffer)
  local extension = vim.fn.fnamemodify(vim.api.nvim_buf_get_name(buffer), ':e'):lower()
  return vim.list_contains(extensions or {}, extension)
end

---@async
---@param buffer integer
---@return boolean
function M.is_source(buffer)
  extensions = extensions or server.ask(buffer, 'hosts').extensions
  return vim.api.nvim_buf_is_loaded(buffer) and M.is_known_source(buffer)
end

---Nothing for a file that is too large.
---@param buffer integer
---@return string?
function M.text(buffer)
  if vim.api.nvim_buf_get_offset(buffer, vim.api.nvim_buf_line_count(buffer)) <= LARGEST_BYTES then
    return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), '\n') .. '\n'
  end
end

---Has the client offer less in a buffer whose language is another's.
---@param client vim.lsp.Client
function M.restrain(client)
  local supports = client.supports_method
  ---@param self vim.lsp.Client
  ---@param method string
  ---@param buffer? integer
  ---@return boolean
  ---@diagnostic disable-next-line: duplicate-set-field
  function client.supports_method(self, method, buffer)
    if vim.startswith(method, 'textDocument/') and not vim.startswith(method, 'textDocument/did') then
      local is_guest = type(buffer) == 'number'
        and vim.api.nvim_buf_is_valid(buffer)
        and vim.bo[buffer].filetype ~= 'gridls'
      if is_attaching or (is_guest and not GUEST_METHODS[method]) then
        return false
      end
    end
    return supports(self, method, buffer)
  end

  -- Neovim points K, 'omnifunc', 'formatexpr' and 'tagfunc' at each client that attaches, by what it supports anywhere.
  -- So the client supports nothing for that moment.
  local on_attach = client.on_attach
  ---@param self vim.lsp.Client
  ---@param buffer integer
  ---@diagnostic disable-next-line: duplicate-set-field
  function client.on_attach(self, buffer)
    is_attaching = vim.bo[buffer].filetype ~= 'gridls'
    local ok, failure = pcall(on_attach, self, buffer)
    is_attaching = false
    assert(ok, failure)
  end
end

---K hovers on a board or in gridls.toml, and elsewhere does what it did before.
local function hover_or_look_up()
  local has_other_server = vim
    .iter(vim.lsp.get_clients({ bufnr = 0, method = 'textDocument/hover' }))
    :any(function(client)
      return client.name ~= 'gridls'
    end)
  if has_other_server or (vim.b.gridls_status or '') ~= '' or vim.fn.expand('%:t') == 'gridls.toml' then
    vim.lsp.buf.hover()
  else
    vim.api.nvim_feedkeys((vim.v.count > 0 and vim.v.count or '') .. 'K', 'in', false)
  end
end

---Whether the current buffer's option was set by Neovim's own filetype plugins, and not by the user.
---@param option string
---@return boolean
local function is_from_runtime(option)
  local script = vim.api.nvim_get_option_info2(option, { buf = 0 }).last_set_sid
  return script > 0 and vim.startswith(vim.fn.getscriptinfo({ sid = script })[1].name, vim.env.VIMRUNTIME)
end

---@param buffer integer
---@param client vim.lsp.Client
function M.attach(buffer, client)
  vim.lsp.buf_attach_client(buffer, client.id)
  vim.api.nvim_buf_call(buffer, function()
    local has_own_lookup = vim.bo.keywordprg ~= '' and not is_from_runtime('keywordprg')
    if vim.fn.maparg('K', 'n') == '' and not has_own_lookup then
      vim.keymap.set('n', 'K', hover_or_look_up, { buffer = buffer, desc = 'gridls: hover on a board' })
    end
  end)
end

return M
