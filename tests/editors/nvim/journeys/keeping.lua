-- No stroke is lost, and none lands in the wrong place, however fast the keys come.

local FIELD = { 'O_______', '__X_____', '________', '_____X__', '________', '_______W' }
local KEYS = vim.split('h l l j j k X _ X O <CR> <C-v> L J y p u u <C-r>', ' ')

local function pack(...)
  local boards = vim.tbl_map(function(row)
    return '#######\n' .. row .. '\n#######\n'
  end, { ... })
  return table.concat(boards, '\n')
end

local function expect_saved(editor, name, text)
  editor:expect(('vim.fn.filereadable(%q) == 1 and vim.fn.readblob(%q)'):format(name, name), text)
end

return function(journey)
  journey('a seeded run of strokes, undos and redos ends alike, fast or slow', function(editor)
    local state, keys = 19, { 'grd', 'y' }
    for _ = 1, 150 do
      state = state * 48271 % 2147483647
      table.insert(keys, KEYS[state % #KEYS + 1])
    end
    editor:open('slow.maze', table.concat(FIELD, '\n') .. '\n')
    for _, key in ipairs(keys) do
      editor:type(key)
      vim.wait(30)
      editor:expect('probe.is_idle()', true)
    end
    editor:type('<Esc><Esc>:write slow.out<CR>')
    editor:expect('vim.fn.filereadable("slow.out")', 1)
    local slow = editor:get('vim.fn.readblob("slow.out")')
    assert(select(2, slow:gsub('X', '')) > 4, slow)
    editor:open('fast.maze', table.concat(FIELD, '\n') .. '\n')
    editor:type(table.concat(keys) .. '<Esc><Esc>:write fast.out<CR>')
    expect_saved(editor, 'fast.out', slow)
  end)

  journey('a pack of five is designed, reordered and played, typed ahead and with no coordinate', function(editor)
    editor:edit('five.xsb', '')
    editor:type(':Grid new 7 3<CR>')
    editor:answer('file', 'five.xsb')
    editor:expect_screen("add a player ('@'), a box ('$') and a target ('.')")
    local add = ':Grid add-board 7 3<CR>'
    local designs = { 'jl@l$l.', 'jl@l$2l.', 'jl@l$3l.', 'j5l@h$h.', 'j5l@h$3h.' }
    editor:type('grd' .. table.concat(designs, add) .. '<Esc>:Grid move-board 1<CR>]]:Grid move-board 3<CR>:write<CR>')
    expect_saved(editor, 'five.xsb', pack('#.  $@#', '#@$ . #', '#@$.  #', '#@$  .#', '#  .$@#'))
    editor:type('2[[:Grid walk<CR>hhh')
    editor:expect_screen('You win!')
    editor:type('q3]]:Grid delete-board<CR>:write<CR>')
    expect_saved(editor, 'five.xsb', pack('#.  $@#', '#@$ . #', '#@$.  #', '#  .$@#'))
  end)

  journey('a nudged selection floats over what it passes', function(editor)
    editor:open('float.level', 'P_=_=__\nP_=_=__\n')
    editor:type('grd<C-v>jLLL')
    editor:expect_lines({ '__=P=__', '__=P=__' })
    editor:type('9LHH<Esc>H')
    editor:expect_lines({ '__=_P__', '__=P___' })
  end)

  journey('a command keeps to one selected cell, and to a selection that starts on the size line', function(editor)
    editor:open('one.level', '3 2\nPPP\n===\n')
    editor:type('3Glv:Grid replace = P<CR>gg0vjl:Grid clear<CR>')
    editor:expect_lines({ '3 2', '__P', '=P=' })
  end)

  journey('writing the file takes the stroke that is under the pen', function(editor)
    editor:open('down.level', '___\n___\n')
    editor:type('grd=<CR>ll:write<CR>')
    expect_saved(editor, 'down.level', '===\n___\n')
  end)

  journey('the line has the cells that it has everywhere', function(editor)
    editor:open('line.level', ('_______\n'):rep(3))
    editor:command('Grid line 0 0 6 2 =')
    editor:expect_lines({ '==_____', '__===__', '_____==' })
  end)

  journey('a wide board in source code does not wrap, and draw mode shows all its keys', function(editor)
    local row = '    "' .. ('X_'):rep(70)
    editor:edit('narrow.py', 'MAZE = [\n    "O_X_",\n    "X___",\n    "XX_W",\n]\n')
    editor:expect_screen('winnable')
    editor:type('jgrd')
    editor:expect('vim.wo.wrap', false)
    editor:type('<Esc>')
    editor:expect('vim.wo.wrap', true)
    editor:edit('wide.py', ('MAZE = [\n%sO",\n%s_",\n%sW",\n]\n'):format(row, row, row))
    editor:expect('vim.wo.wrap', false)
    editor:open('crates.xsb')
    editor:type(':set columns=70<CR>grd')
    for _, item in ipairs({ 'Esc done', 'PgUp PgDn boards', '* box on a target', '. target' }) do
      editor:expect_screen(item)
    end
    editor:type('<PageDown>')
    editor:expect_screen('board 2/2')
    editor:type('<Esc>')
    editor:expect('vim.fn.winnr("$")', 1)
  end)

  journey('the boards are listed at once beside a hard pack, and the judging can be cancelled', function(editor)
    local hard = vim.fn.readblob(editor.repository .. '/tests/editors/games/hall.xsb')
    editor:write('hard.xsb', (hard .. '\n'):rep(200))
    editor:open('first.level')
    editor:command('Grid boards')
    local texts = 'vim.iter(vim.fn.getqflist()):map(function(item) return item.text end):join("\\n")'
    editor:expect_within(texts, 'winnable in')
    editor:expect_within(texts, 'judging…')
    editor:command('Grid cancel')
    editor:expect_notified('The search is cancelled.')
    editor:expect('#vim.api.nvim_get_proc_children(vim.fn.getpid())', 1)
  end)

  journey('a command from gridls.toml points to the levels', function(editor)
    editor:edit('gridls.toml', '')
    editor:command('Grid draw')
    editor:expect_notified(':Grid boards lists them')
  end)
end
