-- A platformer with the game's own numbers.

local SKY = '..........'

local function open(editor, ground)
  editor:write('game/gridls.toml', vim.fn.readblob(editor.repository .. '/tests/editors/games/runner.toml'))
  editor:write('game/game.py', 'GRAVITY = 0.25\n')
  editor:setup({ row_numbers = false, messages = false })
  editor:open('game/gap.txt', table.concat({ SKY, '@........G', ground, '' }, '\n'))
end

return function(journey)
  journey('a gap is widened, mended and played, and more gravity in the source breaks it', function(editor)
    open(editor, '##.....###')
    editor:expect_screen('% leeway')
    editor:type('3G0lr.')
    editor:expect_diagnostics({ 'unreachable-goal' })
    editor:expect_within('vim.diagnostic.get(0)[1].message', 'The jump from (0, 1) to (7, 1) is 8 pixels short.')
    editor:type('2G$')
    editor:code_action('^Add a platform')
    editor:expect_diagnostics({})
    editor:expect_line(3, '#..#...###')

    -- A player who keeps jumping gets over this gap, if not at the first try.
    editor:type('3G0R########.#<Esc>')
    editor:command('Grid walk')
    editor:expect_screen('Space jumps')
    editor:type('<Right>')
    editor:lua([[
      local timer = vim.uv.new_timer()
      timer:start(0, 20, vim.schedule_wrap(function()
        local bar = vim.b.gridls_game or ''
        vim.api.nvim_input(bar:find('Game Over') and 'r' or bar:find('win') and '' or '<Right><Space>')
        if bar:find('win') then
          timer:stop()
        end
      end))
    ]])
    editor:expect_screen('You win!')
    editor:type('q3G0R##.....###<Esc>')
    editor:expect_line(3, '##.....###')
    editor:expect_diagnostics({})

    local level = editor:get('vim.fn.bufnr()')
    editor:command('split game/game.py')
    editor:expect_attached()
    editor:type('0f2r5')
    editor:expect(
      ('vim.tbl_map(function(it) return it.code end, vim.diagnostic.get(%d))'):format(level),
      { 'unreachable-goal' }
    )
  end)

  journey('the solution plays frame by frame, and a game starts from the cursor', function(editor)
    open(editor, '##.....###')
    editor:command('Grid play')
    editor:expect_screen('60/s')
    editor:expect_screen('You win!')
    editor:type('q2G$h')
    editor:command('Grid walk-here')
    editor:expect_screen('Space jumps')
    editor:type('<Right>')
    editor:expect_screen('You win!')
  end)

  journey('a number in gridls.toml has a hover and a definition', function(editor)
    open(editor, '##.....###')
    editor:edit('game/gridls.toml')
    editor:expect_attached()
    editor:type('/GRAVITY<CR>K')
    editor:expect_screen('GRAVITY is 0.25, from line 1 of game.py.')
    editor:command('lua vim.lsp.buf.definition()')
    editor:expect('vim.fn.expand("%:t")', 'game.py')
  end)
end
