-- Enough for `vim.lsp.enable('gridls')` on its own. `require('gridls').setup()` builds on it.

---@type vim.lsp.Config
return {
  cmd = { require('gridls.binary').find() or 'gridls', 'lsp' },
  filetypes = { 'gridls' },
}
