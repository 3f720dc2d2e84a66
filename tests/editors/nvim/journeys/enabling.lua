-- `vim.lsp.enable()`, `vim.lsp.config()` and `:lsp restart`, beside `setup()`.

local ENABLE = 'vim.cmd.runtime("ftdetect/gridls.lua"); vim.lsp.enable("gridls")'
local SETUP = 'require("gridls").setup()'
local SPACED = '#####  \n#@$.#  \n#####  \n'

local function launch(editor)
  editor:write('.editorconfig', '[*]\ntrim_trailing_whitespace = true\n')
  editor:write('spaced.xsb', SPACED)
  editor:write('maze.py', 'MAZE = [\n    "O_X_",\n    "X___",\n    "XX_W",\n]\n')
  editor:launch()
  -- Nothing else would find this program.
  editor:lua('vim.lsp.config("gridls", { cmd = { "env", "MARK=mine", ..., "lsp" } })', editor.binary)
end

local function expect_guards(editor)
  editor:edit('maze.py')
  editor:expect_screen('winnable')
  editor:expect('{ vim.bo.tagfunc, vim.bo.omnifunc:find("lsp") == nil }', { '', true })
  editor:expect('#vim.lsp.get_clients({ bufnr = 0, method = "textDocument/rename" })', 0)
  editor:edit('spaced.xsb')
  editor:expect('vim.b.gridls_space_is_tile', true)
  editor:command('write')
  editor:expect_screen('written')
  editor:expect('vim.fn.readblob("spaced.xsb")', SPACED)
  editor:expect('#vim.lsp.get_clients()', 1)
  editor:expect('vim.lsp.get_clients()[1].config.cmd[2]', 'MARK=mine')
end

return function(journey)
  for order, steps in pairs({
    ['enable, setup, open'] = { ENABLE, SETUP },
    ['enable, open, setup'] = { ENABLE, 'vim.cmd.edit("spaced.xsb"); vim.wait(5000, probe.is_idle)', SETUP },
    ['setup, open, enable'] = { SETUP, 'vim.cmd.edit("maze.py"); vim.wait(5000, probe.is_idle)', ENABLE },
  }) do
    journey('the guards hold after ' .. order, function(editor)
      launch(editor)
      for _, step in ipairs(steps) do
        editor:lua(step)
      end
      expect_guards(editor)
    end)
  end

  journey('the guards hold after the client is restarted by Neovim', function(editor)
    launch(editor)
    editor:lua(ENABLE .. ';' .. SETUP)
    editor:open('maze.py')
    local old = editor:get('vim.lsp.get_clients()[1].id')
    if editor:get('vim.fn.exists(":lsp")') == 2 then
      editor:command('lsp restart gridls')
    else
      -- Neovim 0.11 has no command for it.
      editor:lua('local old = vim.lsp.get_clients()[1]; old:stop(); vim.lsp.start(old.config)')
    end
    editor:expect(('(vim.lsp.get_clients({ bufnr = 0 })[1] or { id = 0 }).id > %d'):format(old), true)
    editor:expect('vim.bo.tagfunc', '')
    expect_guards(editor)
  end)
end
