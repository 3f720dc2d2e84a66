-- A level is a grid: nothing may wrap, hide, indent or add to what is typed.

local options = {
  autoindent = false,
  cindent = false,
  conceallevel = 0,
  fixendofline = false,
  formatoptions = '',
  smartindent = false,
  softtabstop = 0,
  spell = false,
  textwidth = 0,
  wrap = false,
}
if vim.fn.exists('&autocomplete') == 1 then
  options.autocomplete = false
end

-- The per-buffer switches of blink.cmp, coc.nvim and mini.nvim.
local plugin_switches = {
  completion = false,
  coc_suggest_disable = true,
  minicompletion_disable = true,
  minipairs_disable = true,
}

local undo = {}
for name, value in pairs(options) do
  vim.api.nvim_set_option_value(name, value, { scope = 'local' })
  table.insert(undo, ('setlocal %s<'):format(name))
end
for name, value in pairs(plugin_switches) do
  vim.b[name] = value
  table.insert(undo, 'unlet! b:' .. name)
end
vim.b.undo_ftplugin = table.concat(undo, ' | ')
