-- Runs every journey, each in a Neovim and a copy of examples/ of its own.

local here = vim.fs.dirname(vim.fs.abspath(arg[0]))
package.path = here .. '/?.lua;' .. package.path
local Editor = require('editor')

local wanted = arg[1] or ''
local passed, failed = 0, 0

for _, path in ipairs(vim.fn.glob(here .. '/journeys/*.lua', true, true)) do
  local function journey(title, body)
    local name = vim.fn.fnamemodify(path, ':t:r') .. ': ' .. title
    if not name:find(wanted, 1, true) then
      return
    end
    local editor = Editor.new()
    local ok, failure = pcall(function()
      body(editor)
      editor:expect_no_lua_error()
    end)
    if ok then
      passed = passed + 1
      io.write('ok    ', name, '\n')
    else
      failed = failed + 1
      io.write('FAIL  ', name, '\n', tostring(failure), '\n', editor:describe(), '\n')
    end
    io.flush()
    editor:close()
  end
  dofile(path)(journey)
end

io.write(('%d passed, %d failed\n'):format(passed, failed))
os.exit((failed == 0 and passed > 0) and 0 or 1)
