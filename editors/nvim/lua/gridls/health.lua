-- `:checkhealth gridls`

local binary = require('gridls.binary')
local server = require('gridls.server')

local M = {}

local VERSION_TIMEOUT_MS = 5000

local function check_program()
  local command, advice = binary.command({ '--version' })
  if not command then
    return vim.health.error('There is no server to run.', { advice })
  end
  local ran, result = pcall(function()
    return vim.system(command, { text = true }):wait(VERSION_TIMEOUT_MS)
  end)
  local version = ran and result.code == 0 and (result.stdout or ''):match('^gridls %S+')
  local path = table.concat(command, ' ', 1, #command - 1)
  if version then
    vim.health.ok(('%s, at %s'):format(version, path))
  else
    vim.health.error(path .. ' does not run as gridls.', 'Build it again, or correct the "server" option.')
  end
end

local function check_process()
  local client = server.client()
  if client then
    vim.health.ok(('The server is running. Levels attached: %d.'):format(vim.tbl_count(client.attached_buffers)))
  elseif server.has_crashed then
    vim.health.error('The server has crashed.', 'Run :Grid restart. :Grid log shows its last words.')
  else
    vim.health.info('The server is not running. It starts with the first file that may be a level.')
  end
end

function M.check()
  vim.health.start('gridls')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('gridls needs Neovim 0.11 or later.')
  end
  if vim.fn.exists(':Grid') == 2 then
    vim.health.ok('setup() has run.')
  else
    vim.health.warn('setup() has not run, so there is no :Grid.', "Call require('gridls').setup() in init.lua.")
  end
  check_program()
  check_process()
end

return M
