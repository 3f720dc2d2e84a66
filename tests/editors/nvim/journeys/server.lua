--- The plugin in a checkout of its own, with or without a built server.
local function launch_from_checkout(editor, server_path)
  local checkout = editor.folder .. '/checkout'
  vim.fn.mkdir(checkout .. '/editors', 'p')
  editor.copy_from_repository('editors/nvim', checkout .. '/editors')
  if server_path then
    vim.fn.mkdir(vim.fs.dirname(checkout .. server_path), 'p')
    assert(vim.uv.fs_symlink(editor.binary, checkout .. server_path))
  end
  editor:launch(checkout .. '/editors/nvim')
  editor:lua('vim.env.PATH = ...; require("gridls").setup()', checkout .. '/bin')
end

return function(journey)
  journey("it is found in the plugin's checkout", function(editor)
    launch_from_checkout(editor, '/target/release/gridls')
    editor:open('first.level')
  end)

  journey('it is found on PATH', function(editor)
    launch_from_checkout(editor, '/bin/gridls')
    editor:open('first.level')
  end)

  journey('a missing one is explained for levels only, and found once built', function(editor)
    launch_from_checkout(editor)
    editor:edit('notes.txt', 'Some notes.\n')
    editor:edit('first.level')
    editor:expect_notified('Run `cargo build --release --locked` in')
    editor:expect('#probe.notifications', 1)
    vim.fn.mkdir(editor.folder .. '/checkout/bin')
    assert(vim.uv.fs_symlink(editor.binary, editor.folder .. '/checkout/bin/gridls'))
    editor:command('Grid restart')
    editor:expect_screen('level 20×5')
  end)

  journey('a wrong setting is named', function(editor)
    editor:setup({ server = 'nowhere/gridls' })
    editor:edit('first.level')
    editor:expect_notified('The "server" option names nowhere/gridls, which is not a program.')
    editor:command('checkhealth gridls')
    editor:expect_screen('There is no server to run.')
  end)

  journey('a crash says what to do, and a restart recovers', function(editor)
    editor:open('broken/overlong.level')
    vim.uv.kill(editor:server_pid(), 'sigkill')
    editor:expect_notified('The gridls server stopped (signal 9). Run :Grid restart')
    editor:expect_diagnostics({})
    editor:command('Grid restart')
    editor:expect_diagnostics({ 'platform-out-of-bounds' })
    editor:expect_screen('12×4')
  end)

  journey('a program that quits at once is reported', function(editor)
    local path = editor:write('quitter', '#!/bin/sh\nexit 0\n')
    vim.fn.setfperm(path, 'rwx------')
    editor:setup({ server = path })
    editor:edit('first.level')
    editor:expect_notified('The gridls server stopped (exit code 0).')
  end)

  journey('a restart ends the old process, and keeps the lens', function(editor)
    editor:open('hedge.maze')
    editor:expect_screen('winnable')
    local pid = editor:server_pid()
    editor:command('Grid restart')
    editor:expect(('vim.uv.kill(%d, 0) == nil'):format(pid), true)
    editor:expect_attached()
    editor:expect('select(2, probe.screen():gsub("winnable", ""))', 1)
    editor:expect('probe.notifications', { 'The gridls server has restarted.' })
  end)

  journey('log_level raises what the log holds', function(editor)
    editor:setup({ log_level = 'debug' })
    editor:open('first.level')
    editor:expect_within('table.concat(vim.fn.readfile(vim.lsp.log.get_filename()))', 'textDocument/didOpen')
    editor:command('Grid log')
    editor:expect('vim.fn.search("didOpen", "nw") > 0', true)
  end)

  journey('checkhealth reports the version', function(editor)
    editor:open('first.level')
    editor:command('checkhealth gridls')
    editor:expect_screen('OK gridls ')
    editor:expect_screen('The server is running. Levels attached: 1.')
  end)

  journey('setup() names a bad option', function(editor)
    editor:launch()
    for options, message in pairs({
      ['{ sever = "x" }'] = 'there is no option "sever"',
      ['{ speed = "fast" }'] = '"speed" must be a number, not a string.',
      ['{ speed = 0 }'] = '"speed" must be above 0',
      ['{ log_level = "loud" }'] = '"log_level" must be one of off, error, warn, info, debug',
    }) do
      editor:expect_within(('select(2, pcall(require("gridls").setup, %s))'):format(options), message)
    end
  end)
end
