-- With lsp/gridls.lua alone: no setup(), so no prompts and no private requests.

local function open(editor, name, text)
  editor:launch()
  editor:lua(
    [[
      vim.cmd.runtime('ftdetect/gridls.lua')
      vim.lsp.config('gridls', { cmd = { ..., 'lsp' } })
      vim.lsp.enable('gridls')
    ]],
    editor.binary
  )
  editor:open(name, text)
end

return function(journey)
  journey('an overlong platform is underlined and fixed', function(editor)
    open(editor, 'broken/overlong.level')
    editor:expect_diagnostics({ 'platform-out-of-bounds' })
    editor:expect_within('vim.diagnostic.get(0)[1].message', "This platform won't fit in the level!")
    editor:expect('probe.marked("DiagnosticUnderlineError")', { '======' })
    editor:type('4G$')
    editor:code_action('^Shorten')
    editor:expect_line(4, '________====')
    editor:expect_diagnostics({})
  end)

  journey('a malformed size is fixed', function(editor)
    open(editor, 'sized.grid', '2x2\nA B\nC D\n')
    editor:expect_diagnostics({ 'malformed-size' })
    editor:code_action('2 2')
    editor:expect_lines({ '2 2', 'A B', 'C D' })
    editor:expect_diagnostics({})
  end)

  journey('the four edits are code actions', function(editor)
    open(editor, 'small.level', '5 3\n_____\n_____\n_____\n')
    editor:type('3G0lvll')
    editor:code_action('^Add platform')
    editor:expect_line(3, '_===_')
    editor:type('<Esc>2G0ll')
    editor:code_action('^Add item')
    editor:expect_line(2, '__P__')
    editor:type('3G0l')
    editor:code_action('^Set row')
    editor:expect_lines({ '5 3', '__P__', '=====', '_____' })
    editor:code_action('^Clear level')
    editor:expect_lines({ '5 3', '_____', '_____', '_____' })
  end)

  journey('find and play answer with a message', function(editor)
    open(editor, 'small.maze', 'O_X\nX_W\n')
    editor:type('$')
    editor:code_action('^Find')
    editor:expect_within('table.concat(probe.notifications) .. vim.fn.execute("messages")', 'X exists')
    editor:code_action('^Play solution')
    editor:expect_within('table.concat(probe.notifications) .. vim.fn.execute("messages")', 'You win!')
  end)

  journey('the server exits when the client stops', function(editor)
    open(editor, 'first.level')
    local pid = editor:server_pid()
    editor:lua('vim.lsp.get_clients()[1]:stop(false)')
    editor:expect(('vim.uv.kill(%d, 0) == nil'):format(pid), true)
    editor:expect('probe.notifications', {})
  end)
end
