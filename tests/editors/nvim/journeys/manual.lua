return function(journey)
  journey(':help gridls opens, and has every subcommand, option and highlight', function(editor)
    editor:setup()
    editor:command('help gridls')
    editor:expect('vim.fn.expand("%:t")', 'gridls.txt')
    local names = editor:lua([[
      local names = vim.tbl_map(function(name) return ':Grid ' .. name end, vim.fn.getcompletion('Grid ', 'cmdline'))
      vim.list_extend(names, vim.tbl_keys(require('gridls.config').options))
      for _, group in ipairs(vim.fn.getcompletion('Gridls', 'highlight')) do
        table.insert(names, (group:gsub('Mixed$', '')))
      end
      return names
    ]])
    for _, name in ipairs(names) do
      editor:expect(('vim.fn.search(%q, "nw") > 0'):format([[\V]] .. name), true)
    end
  end)

  journey('the help tags are up to date', function(editor)
    local doc = editor.repository .. '/editors/nvim/doc/'
    editor:write('doc/gridls.txt', vim.fn.readblob(doc .. 'gridls.txt'))
    editor:launch()
    editor:lua('vim.cmd.helptags("doc")')
    editor:expect('vim.fn.readfile("doc/tags")', vim.fn.readfile(doc .. 'tags'))
  end)
end
