local function start_drawing(editor)
  editor:type('grd')
  editor:expect_screen('Enter pen')
end

--- Starts on the top left cell of a blank, walled 20×10 board.
local function draw_a_level(editor)
  editor:lua([[
    _G.ragged = 0
    vim.api.nvim_buf_attach(0, false, { on_lines = vim.schedule_wrap(function()
      for _, line in ipairs(vim.fn.getline(1, '$')) do
        _G.ragged = _G.ragged + (#(line:match('#[#.]+') or ('#'):rep(20)) == 20 and 0 or 1)
      end
    end) })
  ]])
  local rows = 'vim.iter(vim.fn.getline(1, "$")):map(function(line) return line:match("#[#.]+") end):totable()'
  local wall, air = ('#'):rep(20), '#' .. ('.'):rep(18) .. '#'
  local top, side = '#..####......####..#', '#..#..#......#..#..#'
  start_drawing(editor)
  editor:type('#2l2j<C-v>3l2j<CR>L2Jt')
  editor:choose('left half')
  editor:expect(rows, { wall, air, air, air, top, side, top, air, air, wall })
  editor:type('<Esc>')
  editor:expect_screen('Enter pen')
  editor:type('<C-v>3h2ky')
  editor:expect_screen('Copied 4×3 cells')
  editor:type('<Esc>')
  editor:expect_off_screen('Enter pen')
  editor:command('Grid new')
  editor:choose('Another board')
  editor:answer('width', '20')
  editor:answer('height', '10', '5')
  editor:expect('#' .. rows, 15)
  editor:type('G?#\\.<CR>kkl')
  editor:expect_screen('board 2/2')
  editor:command('Grid put')
  editor:expect(rows .. '[13]', '##..#' .. ('.'):rep(14) .. '#')
  editor:expect('_G.ragged', 0)
  editor:expect_diagnostics({})
end

return function(journey)
  journey('a room is drawn, moved and mirrored, and put on a second board, in a pack and in Python', function(editor)
    local rows = {}
    for y = 1, 10 do
      rows[y] = '#' .. (y % 9 == 1 and '#' or '.'):rep(18) .. '#'
    end
    editor:write('game/gridls.toml', vim.fn.readblob(editor.repository .. '/tests/editors/games/walled.toml'))
    editor:open('game/pack.txt', table.concat(rows, '\n') .. '\n')
    draw_a_level(editor)
    editor:open('game/pack.py', 'LEVELS = [\n  [\n    "' .. table.concat(rows, '",\n    "') .. '",\n  ],\n]\n')
    editor:type('3G0f#')
    draw_a_level(editor)
    editor:expect('vim.bo.filetype', 'python')
  end)

  journey('keys typed ahead draw a room by cell, one undo step a gesture', function(editor)
    local blank = { 'O _ _ _ _', '_ _ _ _ _', '_ _ _ _ _', '_ _ _ _ W' }
    editor:open('room.maze', table.concat(blank, '\n') .. '\n')
    start_drawing(editor)
    editor:expect_screen('X wall')
    editor:type('lX<CR>2l2j2h')
    editor:expect_screen('O X X X _ y=0\n_ _ _ X _ y=1\n_ X X X _')
    editor:expect_screen('pen down: X wall')
    editor:expect_lines({ 'O X _ _ _', blank[2], blank[3], blank[4] })
    editor:type('<CR>9l<Tab>')
    editor:choose('goal')
    editor:expect_lines({ 'O X X X _', '_ _ _ X _', '_ X X X W', blank[4] })
    editor:type('xi')
    editor:expect_notified('"i" is not a tile.')
    editor:type('uu')
    editor:expect_lines({ 'O X _ _ _', blank[2], blank[3], blank[4] })
    editor:type('<C-r>')
    editor:expect_line(3, '_ X X X _')
    editor:type('<Esc>')
    editor:expect_off_screen('Enter pen')
    editor:expect(
      '{ vim.fn.maparg("x", "n"), vim.fn.maparg("<Bar>", "n"), vim.fn.maparg("<lt>", "n") }',
      { '', '', '' }
    )
  end)

  journey('any key paints where there is no legend, and leaving writes the stroke', function(editor)
    editor:open('wide.grid', '3 2\nAAA B C\nD E F\n')
    editor:type('2G')
    start_drawing(editor)
    editor:type('h<Right>|<CR><Right><Down><Esc>')
    editor:expect_lines({ '3 2', 'h | |', 'D E |' })
  end)

  journey('a ruler stands over each board, on its cells, and can be turned off', function(editor)
    editor:open('dots.maze', 'O._._._._._._._._._._.W.\n_._._._._._._._._._._._.\n')
    editor:expect_screen('Show Route\n0 · · · · 5 · · · · 10·\nO._.')
    editor:open('crates.xsb')
    editor:expect('select(2, probe.screen():gsub("\\n0····5", ""))', 2)
    editor:command('Grid ruler')
    editor:expect_off_screen('0····5')
  end)

  journey('CTRL-V is a rectangle for gra, from any corner', function(editor)
    editor:open('block.level', '_____\n_____\n_____\n')
    editor:type('3l<C-v>jhh')
    editor:code_action('^Fill 3×2')
    editor:expect_lines({ '_===_', '_===_', '_____' })
  end)

  journey("a command from the find list acts on the entry's cell", function(editor)
    editor:open('letters.grid', '2 2\nA B\nB A\n')
    editor:command('Grid find B')
    editor:expect('vim.fn.win_gettype()', 'quickfix')
    editor:type('j:Grid set<CR>')
    editor:answer('– x', '0')
    editor:answer('– y', '1')
    editor:answer('value', 'B', 'Z')
    editor:expect_lines({ '2 2', 'A B', 'Z A' })
  end)
end
