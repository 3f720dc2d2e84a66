local SMALL = '5 3\n_____\n_____\n_____\n'
local LETTERS = '3 2\nA B C\nD E F\n'

return function(journey)
  journey('both headline mistakes are shown and fixed', function(editor)
    editor:open('broken/overlong.level')
    editor:expect_diagnostics({ 'platform-out-of-bounds' })
    editor:type('4G$')
    editor:code_action('^Shorten')
    editor:expect_diagnostics({})
    editor:open('broken/test.txt')
    editor:expect_diagnostics({ 'malformed-size' })
    editor:code_action('3 4')
    editor:expect_line(1, '3 4')
    editor:expect_diagnostics({})
  end)

  journey('the four edits prompt, with the cursor as default', function(editor)
    editor:open('small.level', SMALL)
    editor:type('3G0l:Grid platform<CR>')
    editor:answer('Add platform – x', '1')
    editor:answer('Add platform – y', '1')
    editor:answer('length', '1', '3')
    editor:expect_line(3, '_===_')
    editor:type('2G$:Grid item<CR>')
    editor:answer('Add item – x', '4', '2')
    editor:answer('Add item – y', '0')
    editor:expect_line(2, '__P__')
    editor:type('4G:Grid set-row<CR>')
    editor:answer('Set row – y', '2')
    editor:answer('value', '_', '=')
    editor:expect_lines({ '5 3', '__P__', '_===_', '=====' })
    editor:command('Grid clear')
    editor:expect_lines({ '5 3', '_____', '_____', '_____' })
    editor:type('u')
    editor:expect_lines({ '5 3', '__P__', '_===_', '=====' })
  end)

  journey('a code action ending in … uses the same prompts', function(editor)
    editor:open('small.level', SMALL)
    editor:code_action('^Add platform.*…')
    editor:answer('– x', '0', '1')
    editor:answer('– y', '0', '2')
    editor:expect_within('vim.fn.getcmdprompt()', 'length')
    editor:type('<C-u>4<CR>')
    editor:expect_line(4, '_====')
  end)

  journey('a refusal shows its message and changes nothing', function(editor)
    editor:open('small.level', SMALL)
    editor:command('Grid platform 3 1 5')
    editor:expect_notified("This platform won't fit in the level!")
    editor:command('Grid item -1 9')
    editor:expect_notified('This is not a valid location!')
    editor:expect('vim.bo.modified', false)
  end)

  journey('bad arguments are named', function(editor)
    editor:open('small.level', SMALL)
    for command, message in pairs({
      ['item one 2'] = 'x must be a whole number, not "one".',
      ['item 1 99999999999999999999'] = 'y is far too large',
      ['item 1 2 3'] = 'Usage: :Grid item X Y',
      ['copy cobol'] = 'language must be one of java, python, c, json, not "cobol".',
      ['format nonsense'] = 'There is no format "nonsense".',
      ['platfrom'] = ':Grid has no subcommand "platfrom".',
    }) do
      editor:command('Grid ' .. command)
      editor:expect_notified(message)
    end
    editor:expect('vim.bo.modified', false)
  end)

  journey('a cancelled prompt ends the command', function(editor)
    editor:open('small.level', SMALL)
    editor:command('Grid item 1')
    editor:expect_within('vim.fn.getcmdprompt()', 'Add item – y')
    editor:type('<Esc>')
    editor:command('Grid item 0 0')
    editor:expect_lines({ '5 3', 'P____', '_____', '_____' })
    editor:expect('probe.notifications', {})
  end)

  journey('a selection gives the rectangle', function(editor)
    editor:open('small.level', SMALL)
    editor:type('2G0lll<C-v>jhh:Grid fill<CR>')
    editor:answer('– x', '1')
    editor:answer('– y', '0')
    editor:answer('width', '3')
    editor:answer('height', '2')
    editor:answer('value', '_', '=')
    editor:expect_lines({ '5 3', '_===_', '_===_', '_____' })
  end)

  journey('every further edit has a subcommand', function(editor)
    editor:open('letters.grid', LETTERS)
    for command, rows in pairs({
      ['set 1 0 Z'] = '3 2/A Z C/D E F',
      ['flood 0 0 Z'] = '3 2/Z B C/D E F',
      ['replace E Z'] = '3 2/A B C/D Z F',
      ['border Z'] = '3 2/Z Z Z/Z Z Z',
      ['insert-row 1'] = '3 3/A B C/_ _ _/D E F',
      ['delete-row 0'] = '3 1/D E F',
      ['insert-column 3'] = '4 2/A B C _/D E F _',
      ['delete-column 1'] = '2 2/A C/D F',
      ['resize 2 1'] = '2 1/A B',
      ['flip-x'] = '3 2/C B A/F E D',
      ['flip-y'] = '3 2/D E F/A B C',
      ['rotate'] = '2 3/D A/E B/F C',
      ['transpose'] = '2 3/A D/B E/C F',
      ['convert compact'] = '3 2/ABC/DEF',
    }) do
      editor:command('Grid ' .. command)
      editor:expect_lines(vim.split(rows, '/'))
      editor:type('u')
      editor:expect_lines({ '3 2', 'A B C', 'D E F' })
    end
  end)

  journey('an edit acts on the board under the cursor', function(editor)
    editor:open('crates.xsb')
    editor:type('13G')
    editor:expect_screen('board 2/2')
    editor:command('Grid set 1 1 #')
    editor:expect_line(11, '## . #')
    editor:expect_line(3, '#@ $ .#')
  end)

  journey('an edit keeps CRLF, a BOM and a missing final newline', function(editor)
    editor:open('windows.level', '\239\187\1913 2\r\n___\r\n___')
    editor:command('Grid item 1 1')
    editor:expect_line(3, '_P_')
    editor:command('write')
    editor:expect('vim.bo.modified', false)
    editor:expect('vim.fn.readblob("windows.level")', '\239\187\1913 2\r\n___\r\n_P_')
  end)

  journey('a file with CR line ends is shown and edited as rows', function(editor)
    editor:open('classic.level', '3 2\r___\r___\r')
    editor:expect_lines({ '3 2', '___', '___' })
    editor:command('Grid item 1 1')
    editor:expect_line(3, '_P_')
    editor:command('write')
    editor:expect('vim.fn.readblob("classic.level")', '3 2\r___\r_P_\r')
  end)

  journey('an edit says what it changed, and lands on its row among mixed line ends', function(editor)
    editor:open('mixed.level', '3 4\n___\r___\r\n___\n___\n')
    editor:command('Grid set 1 2 P')
    editor:expect_lines({ '3 4', '___\r___\r', '_P_', '___' })
    editor:expect_screen("Set (1, 2) to 'P'")
    editor:expect_off_screen('Workspace edit')
    editor:type('G0r=')
    editor:command('Grid set 2 1 P')
    editor:expect_lines({ '3 4', '___\r__P\r', '_P_', '=__' })
    editor:expect_diagnostics({})
  end)

  journey('new level asks for its size and name', function(editor)
    editor:setup()
    editor:command('Grid new')
    editor:answer('width', '20', '4')
    editor:answer('height', '10', '2')
    editor:answer('file', 'level1.level')
    editor:expect_screen('level 4×2')
    editor:expect('vim.fn.bufname()', 'level1.level')
    editor:expect_line(2, '____')
    editor:command('Grid new 3 3 plan.dat')
    editor:expect_screen('level 3×3')
  end)

  journey('new level never overwrites', function(editor)
    editor:setup()
    editor:command('Grid new 3 3 first.level')
    editor:expect_notified('first.level already exists.')
    editor:expect('vim.fn.bufname()', '')
  end)

  journey(':Grid alone is a menu that fits a small terminal', function(editor)
    editor:open('letters.grid', LETTERS)
    editor:command('Grid')
    editor:expect('probe.menu ~= nil and #probe.menu.labels < 26', true)
    editor:choose('^Reshape')
    editor:choose('Flip top to bottom')
    editor:expect_lines({ '3 2', 'D E F', 'A B C' })
  end)

  journey(':Grid completes subcommands and arguments', function(editor)
    editor:open('first.level')
    for line, completions in pairs({
      ['Grid fli'] = { 'flip-x', 'flip-y' },
      ['Grid copy j'] = { 'java', 'json' },
      ['Grid play Up d'] = { 'Down' },
      ['Grid format sok'] = { 'sokoban' },
      ['Grid clear '] = {},
    }) do
      editor:expect(('vim.fn.getcompletion(%q, "cmdline")'):format(line), completions)
    end
  end)

  journey('rename and formatting come from the server', function(editor)
    editor:open('letters.grid', '2 2\nA   B\nC A\n')
    editor:command('lua vim.lsp.buf.format()')
    editor:expect_line(2, 'A B')
    editor:type('2G0grn')
    editor:answer('New Name', 'A', 'Z')
    editor:expect_lines({ '2 2', 'Z B', 'C Z' })
  end)
end
