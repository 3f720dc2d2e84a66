-- editors/try, in a checkout of its own. A stand-in for cargo supplies the server under test.

local function prepare(editor)
  local checkout = editor.folder .. '/checkout'
  local cargo =
    editor:write('checkout/bin/cargo', '#!/bin/sh\nmkdir -p target/release && ln -s "$BUILT" target/release/gridls\n')
  vim.fn.setfperm(cargo, 'rwx------')
  vim.fn.mkdir(checkout .. '/editors')
  editor.copy_from_repository('editors/try', checkout .. '/editors')
  editor.copy_from_repository('editors/nvim', checkout .. '/editors')
  editor.copy_from_repository('examples', checkout)
  editor:launch()
  local env = { PATH = checkout .. '/bin:' .. vim.env.PATH, BUILT = editor.binary, TMPDIR = editor.folder }
  return checkout .. '/editors/try', env
end

return function(journey)
  journey('on a terminal it opens the examples in Neovim', function(editor)
    local try, env = prepare(editor)
    editor:lua('local try, env = ...; vim.fn.jobstart({ try }, { term = true, env = env })', try, env)
    editor:expect_screen("This platform won't fit")
    editor:expect_screen('O__X_______X___ y=0')
  end)

  journey('with no editor it checks the examples and plays a maze', function(editor)
    local try, env = prepare(editor)
    local result = vim.system({ try, 'terminal' }, { env = env }):wait()
    assert(result.code == 0, result.stderr)
    assert(result.stdout:find('platform%-out%-of%-bounds.*You win!'), result.stdout)
  end)
end
