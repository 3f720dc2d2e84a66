-- Shows what is wrong with a gridls.toml, whether or not a level is open.

local claim = require('gridls.claim')
local host = require('gridls.host')
local server = require('gridls.server')
local task = require('gridls.task')

local M = {}

---What was last said of each gridls.toml, by URI, so that it is said once.
---@type table<string, string?>
local told = {}

---Has an open gridls.toml checked as it is typed.
---@param buffer integer
function M.attach(buffer)
  if not claim.is_config(buffer) or server.has_crashed then
    return
  end
  task.run_quietly(function()
    local client = server.start()
    if claim.is_config(buffer) and not server.is_attached(buffer) then
      host.attach(buffer, client)
    end
  end)
end

function M.attach_all()
  vim.iter(vim.api.nvim_list_bufs()):each(M.attach)
end

---Starts the server if the working directory is in a project. It checks that project's gridls.toml as it starts.
function M.watch()
  if server.project_root() and not server.has_crashed then
    task.run_quietly(server.start)
  end
end

---Neovim shows nothing of a file that is not open.
---@param report lsp.PublishDiagnosticsParams
function M.on_diagnostics(report)
  if not vim.endswith(report.uri, '/gridls.toml') then
    return
  end
  local path, first = vim.uri_to_fname(report.uri), report.diagnostics[1]
  local news = first and ('%s:%d: %s'):format(vim.fn.fnamemodify(path, ':.'), first.range.start.line + 1, first.message)
  if news and news ~= told[report.uri] and vim.fn.bufloaded(path) == 0 then
    task.warn(news)
  end
  told[report.uri] = news
end

return M
