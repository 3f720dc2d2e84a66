-- The init.lua of `editors/try`.

vim.opt.runtimepath:append(vim.env.GRIDLS_PLUGIN)
require('gridls').setup()

vim.o.signcolumn = 'yes'
vim.o.showtabline = 2
vim.o.tabline = ' gra fix  K hover  :Grid play  :Grid walk  :Grid route  :Grid (menu)  :e . (examples)  :qa! quit'
