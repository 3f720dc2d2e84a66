-- Drives a real Neovim as a user does, with keys, and waits on what it shows.

local here = vim.fs.dirname(vim.fs.abspath(debug.getinfo(1, 'S').source:sub(2)))

local Editor = {}
Editor.__index = Editor

Editor.repository = vim.fs.normalize(here .. '/../../..')
Editor.binary = vim.fs.abspath(vim.env.GRIDLS_BINARY)

--- Only a failing test waits this long.
local PATIENCE_MS = tonumber(vim.env.GRIDLS_TEST_PATIENCE_MS) or 60000

function Editor.copy_from_repository(source, destination)
  local result = vim.system({ 'cp', '-R', vim.fs.joinpath(Editor.repository, source), destination }):wait()
  assert(result.code == 0, result.stderr)
end

function Editor.new()
  local folder = vim.fn.tempname()
  Editor.copy_from_repository('examples', folder)
  return setmetatable({ folder = folder }, Editor)
end

--- Starts Neovim with the plugin on its runtime path, but not set up.
function Editor:launch(plugin)
  local command = { vim.v.progpath, '--clean', '--embed', '--headless', '-n' }
  self.channel = vim.fn.jobstart(command, { rpc = true, cwd = self.folder })
  self:lua(
    [[
      local probe_path, plugin = ...
      _G.probe = dofile(probe_path)
      vim.o.columns, vim.o.lines = 120, 30
      vim.opt.runtimepath:append(plugin)
    ]],
    here .. '/probe.lua',
    plugin or Editor.repository .. '/editors/nvim'
  )
end

function Editor:setup(options)
  if not self.channel then
    self:launch()
  end
  self:lua('require("gridls").setup(...)', vim.tbl_extend('keep', options or {}, { server = Editor.binary }))
end

function Editor:close()
  if self.channel then
    vim.fn.jobstop(self.channel)
  end
  vim.fn.delete(self.folder, 'rf')
end

function Editor:lua(code, ...)
  return vim.rpcrequest(self.channel, 'nvim_exec_lua', code, { ... })
end

function Editor:get(expression)
  return self:lua('return ' .. expression)
end

function Editor:type(keys)
  vim.rpcrequest(self.channel, 'nvim_input', keys)
end

function Editor:command(line)
  self:type(':' .. line:gsub('<', '<lt>') .. '<CR>')
end

function Editor:write(name, text)
  local path = vim.fs.joinpath(self.folder, name)
  vim.fn.mkdir(vim.fs.dirname(path), 'p')
  local file = assert(io.open(path, 'wb'))
  file:write(text)
  file:close()
  return path
end

--- Opens a file, writing it first if there is text for it.
function Editor:edit(name, text)
  if text then
    self:write(name, text)
  end
  if not self.channel then
    self:setup()
  end
  self:command('edit ' .. vim.fn.fnameescape(name))
  self:expect('vim.fn.expand("%:t")', vim.fs.basename(name))
end

--- Opens a level, and waits for the server.
function Editor:open(name, text)
  self:edit(name, text)
  self:expect_attached()
end

local function eventually(read, is_right, wanted)
  local found
  local deadline = vim.uv.now() + PATIENCE_MS
  repeat
    found = read()
    if is_right(found) then
      return
    end
    vim.wait(10)
  until vim.uv.now() > deadline
  error(
    debug.traceback(('expected %s\nfound %s'):format(wanted, vim.inspect(found))):gsub('\n[^\n]*editor%.lua[^\n]*', ''),
    0
  )
end

function Editor:expect(expression, expected)
  eventually(function()
    return self:get(expression)
  end, function(found)
    return vim.deep_equal(found, expected)
  end, expression .. ' to be ' .. vim.inspect(expected))
end

function Editor:expect_within(expression, text)
  eventually(function()
    return self:get(expression)
  end, function(found)
    return type(found) == 'string' and found:find(text, 1, true)
  end, expression .. ' to hold ' .. vim.inspect(text))
end

function Editor:expect_attached()
  self:expect('#vim.lsp.get_clients({ bufnr = 0, name = "gridls" })', 1)
end

function Editor:expect_lines(lines)
  self:expect('vim.api.nvim_buf_get_lines(0, 0, -1, true)', lines)
end

function Editor:expect_line(number, text)
  self:expect(('vim.fn.getline(%d)'):format(number), text)
end

function Editor:expect_screen(text)
  self:expect_within('probe.screen()', text)
end

function Editor:expect_off_screen(text)
  self:expect(('probe.screen():find(%q, 1, true) == nil'):format(text), true)
end

function Editor:expect_notified(text)
  self:expect_within('table.concat(probe.notifications, "\\n")', text)
end

function Editor:expect_diagnostics(codes)
  self:expect('probe.diagnostics()', codes)
end

--- Opens a file, and waits for the server's verdict before it looks.
function Editor:expect_left_alone(name, text, filetype)
  if not self.channel then
    self:setup()
  end
  self:lua('probe.answered = {}')
  self:edit(name, text)
  self:expect('probe.answered["gridls/internal/detect"] ~= nil and probe.is_idle()', true)
  self:expect('vim.bo.filetype', filetype)
  self:expect('#vim.lsp.get_clients({ bufnr = 0 })', 0)
  self:expect_diagnostics({})
end

--- Waits for Neovim's own prompt, checks its default, and replaces that if there is an answer.
function Editor:answer(question, default, answer)
  self:expect_within('vim.fn.getcmdprompt()', question)
  self:expect('vim.fn.getcmdline()', default)
  self:type((answer and '<C-u>' .. answer or '') .. '<CR>')
end

--- Picks the menu item that matches a Lua pattern.
function Editor:choose(pattern)
  self:expect(('probe.choose(%q)'):format(pattern), true)
end

function Editor:code_action(pattern)
  self:type('gra')
  self:choose(pattern)
end

function Editor:server_pid()
  self:expect('#vim.api.nvim_get_proc_children(vim.fn.getpid())', 1)
  return self:get('vim.api.nvim_get_proc_children(vim.fn.getpid())[1]')
end

function Editor:expect_no_lua_error()
  local messages = self:get('vim.fn.execute("messages")')
  assert(not (messages:find('stack traceback') or messages:find('E%d+:')), messages)
end

function Editor:describe()
  local ok, state = pcall(
    self.get,
    self,
    '{ probe.screen(), probe.notifications, (probe.menu or {}).labels or {}, vim.fn.execute("messages") }'
  )
  if not ok then
    return 'The editor is not running.'
  end
  return ('%s\nnotifications: %s\nmenu: %s\nmessages: %s'):format(
    state[1]:gsub('\n~', ''),
    vim.inspect(state[2]),
    vim.inspect(state[3]),
    state[4]
  )
end

return Editor
