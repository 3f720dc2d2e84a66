-- Enough for `vim.lsp.enable('gridls')` on its own. `require('gridls').setup()` builds on it.

---Says what changed, in place of Neovim's "Workspace edit …".
---@param failure? lsp.ResponseError
---@param params lsp.ApplyWorkspaceEditParams
---@param context lsp.HandlerContext
---@return lsp.ApplyWorkspaceEditResult
local function apply_edit(failure, params, context)
  local result = vim.lsp.handlers['workspace/applyEdit'](failure, { edit = params.edit }, context)
  if result.applied and params.label then
    -- A longer message would wait for Enter.
    vim.api.nvim_echo({ { vim.fn.strcharpart(vim.fn.strtrans(params.label), 0, vim.v.echospace) } }, false, {})
  end
  return result
end

---After `setup()` the plugin attaches its own client, and `vim.lsp.enable()` must not start a second.
---@param _ integer
---@param start fun(root?: string)
local function start_unless_set_up(_, start)
  if not require('gridls.config').is_set_up then
    start()
  end
end

---@type vim.lsp.Config
return {
  cmd = require('gridls.binary').connect,
  root_dir = start_unless_set_up,
  filetypes = { 'gridls' },
  handlers = { ['workspace/applyEdit'] = apply_edit },
}
