local PROSE = 'Remember to buy milk.\nThen finish the second level, which needs more coins.\n'
local MAZE = 'O__X_\nXX_X_\n____W\n'

local CAVES = [[
[format.caves]
files = ["*.c"]
cells = "chars"
[format.caves.tiles]
"." = { name = "floor", role = "floor" }
"#" = { name = "rock", role = "wall" }
]]

return function(journey)
  journey("the built-in formats' files are claimed", function(editor)
    for name, file in pairs({
      ['coins.ber'] = { format = 'so_long' },
      ['crates.xsb'] = { format = 'sokoban' },
      ['test.txt'] = { format = 'grid' },
      ['dungeon/crypt.txt'] = { format = 'dungeon' },
      ['tiny.lay'] = { format = 'pacman', text = '%%%%%\n%P .%\n%%%%%\n' },
      ['arena.map'] = { format = 'movingai', text = 'type octile\nheight 2\nwidth 2\nmap\n..\n.@\n' },
      ['room.cub'] = { format = 'cub3d', text = 'NO n.xpm\nF 1,2,3\n\n111\n1N1\n111\n' },
      ['LOUD.MAZE'] = { format = 'maze', text = MAZE },
      ['by content.txt'] = { format = 'maze', text = MAZE },
    }) do
      editor:open(name, file.text)
      editor:expect('vim.bo.filetype', 'gridls')
      editor:expect_within('vim.b.gridls_status', file.format)
    end
  end)

  journey('other files are left alone', function(editor)
    editor:expect_left_alone('notes.txt', PROSE, 'text')
    editor:expect_left_alone('test.txt', PROSE, 'text')
    editor:expect_left_alone('app.js.map', '{"version":3,"sources":["app.ts"],"mappings":"AAAA"}\n', 'map')
    editor:expect_left_alone('people.csv', 'name,age\nAda,36\nAlan,41\n', 'csv')
  end)

  journey('XML in a .lay, and binary in a .ber, are left alone', function(editor)
    editor:open('first.level')
    editor:edit('window.lay', '<?xml version="1.0"?>\n<layout>\n  <button id="ok"/>\n</layout>\n')
    editor:command('Grid clear')
    editor:expect_notified('This buffer is not a level.')
    editor:expect('vim.bo.filetype', 'xml')
    editor:edit('key.ber', ('\1\2\3\4\5\6'):rep(20))
    editor:expect('{ vim.bo.filetype, #vim.lsp.get_clients({ bufnr = 0 }) }', { '', 0 })
    editor:expect_diagnostics({})
  end)

  journey('a new file is claimed while it is typed', function(editor)
    editor:expect_left_alone('new/test.txt', '', 'text')
    editor:type('i2 2<CR>A B<CR>C D')
    editor:expect_screen('grid 2×2')
    editor:expect('vim.fn.mode()', 'i')
  end)

  journey('a level is claimed again when it is reloaded', function(editor)
    editor:open('test.txt')
    editor:write('test.txt', '2 1\nA B\n')
    editor:command('edit!')
    editor:expect_screen('grid 2×1')
    editor:open('first.level')
    editor:write('first.level', '___\n_p_\n')
    editor:command('edit!')
    editor:expect_diagnostics({ 'tile-case' })
  end)

  journey('content detection can be turned off', function(editor)
    editor:setup({ detect_by_content = false })
    editor:expect_left_alone('drawing.txt', MAZE, 'text')
    editor:open('test.txt')
  end)

  journey('treat as format claims by hand, outlives a restart and is undone', function(editor)
    editor:expect_left_alone('tiles.csv', '1,2,3\n4,5,6\n', 'csv')
    editor:command('Grid format')
    editor:choose('^plain')
    editor:expect_screen('plain 3×2')
    editor:command('Grid format level')
    editor:expect_screen('level ')
    editor:command('Grid restart')
    editor:expect_notified('restarted')
    editor:expect_within('probe.diagnostics()[1]', '-')
    editor:command('Grid format auto')
    editor:expect('vim.bo.filetype', 'csv')
    editor:expect_diagnostics({})
    editor:expect_off_screen('×')
  end)

  journey('setting another filetype lets go for good', function(editor)
    editor:open('broken/test.txt')
    editor:expect_diagnostics({ 'malformed-size' })
    editor:command('set filetype=text')
    editor:expect_diagnostics({})
    editor:command('write')
    editor:open('test.txt')
    editor:command('buffer #')
    editor:expect('{ vim.bo.filetype, vim.wo.wrap, #vim.lsp.get_clients({ bufnr = 0 }) }', { 'text', true, 0 })
  end)

  journey('a change to gridls.toml takes effect without a restart', function(editor)
    editor:write('game/gridls.toml', '')
    editor:expect_left_alone('game/one.c', '####\n#.~#\n####\n', 'c')
    local pid = editor:server_pid()
    editor:write('game/gridls.toml', CAVES)
    editor:expect_diagnostics({ 'unknown-tile' })
    editor:write('game/gridls.toml', CAVES .. '"~" = { name = "water", role = "hazard" }\n')
    editor:expect_diagnostics({})
    editor:type('2G0ll')
    editor:expect_screen('(2, 1) water · caves 4×3')
    editor:write('game/gridls.toml', '')
    editor:expect('vim.bo.filetype', 'c')
    assert(editor:server_pid() == pid, 'the server was restarted')
  end)

  journey('a mistake in gridls.toml is shown on the level that it governs', function(editor)
    editor:open('dungeon/crypt.txt')
    editor:write('dungeon/gridls.toml', '[format.dungeon]\nfiles = ["*.txt"]\nmovment = "4-way"\n')
    editor:expect_within('table.concat(probe.diagnostics(), " ")', 'bad-config')
    editor:expect('probe.is_idle()', true)
    editor:expect('vim.bo.filetype', 'gridls')
  end)

  journey('saving keeps spaces only where they are tiles', function(editor)
    editor:write('.editorconfig', 'root = true\n[*]\ntrim_trailing_whitespace = true\n')
    editor:open('open.lay', '%%%%%\n%P.  \n%%%%%\n')
    editor:expect('vim.b.gridls_space_is_tile', true)
    editor:lua('vim.cmd.write()')
    editor:expect('vim.fn.readfile("open.lay")[2]', '%P.  ')
    editor:open('padded.level', '___  \n_P_\n')
    editor:expect('vim.b.gridls_space_is_tile', false)
    editor:lua('vim.cmd.write()')
    editor:expect('vim.fn.readfile("padded.level")[1]', '___')
  end)

  journey('files that were open before setup() are claimed', function(editor)
    editor:launch()
    editor:edit('test.txt')
    editor:edit('first.level')
    editor:setup()
    editor:expect_screen('level 20×5')
    editor:command('buffer test.txt')
    editor:expect_screen('grid 4×3')
  end)

  journey('an unnamed buffer is told to get a name', function(editor)
    editor:setup()
    editor:command('Grid format maze')
    editor:expect_notified('Give this buffer a name first')
  end)
end
