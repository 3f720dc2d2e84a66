-- The one server process that all buffers share: starting it, stopping it and asking it things.

local binary = require('gridls.binary')
local config = require('gridls.config')
local searches = require('gridls.searches')
local task = require('gridls.task')

local M = {}

local STOP_TIMEOUT_MS = 2000

---The commands that may search for seconds.
local SEARCHES = { ['gridls.solve'] = true, ['gridls.storeSolution'] = true, ['gridls.playback'] = true }

---The plugin's handlers and commands, laid over `lsp/gridls.lua`.
---@type vim.lsp.Config
M.extensions = {}

---Set by a crash, so that background work does not start the server over and over.
M.has_crashed = false

---Tasks that wait for the server to finish starting.
---@type function[]
local waiting = {}

---@type table<integer, true>
local stopped_on_purpose = {}

local function wake_waiting()
  local woken = waiting
  waiting = {}
  for _, wake in ipairs(woken) do
    wake()
  end
end

---@param code integer
---@param signal integer
---@param client_id integer
local function on_exit(code, signal, client_id)
  if stopped_on_purpose[client_id] or vim.v.exiting ~= vim.NIL then
    return
  end
  searches.cancel()
  -- A clean exit after a start is the user's own `:lsp stop`.
  if code ~= 0 or signal ~= 0 or #waiting > 0 then
    M.has_crashed = true
    local cause = signal ~= 0 and 'signal ' .. signal or 'exit code ' .. code
    local advice = 'The gridls server stopped (%s). Run :Grid restart to start it again, or :Grid log to see why.'
    task.notify(advice:format(cause), vim.log.levels.ERROR)
  end
  wake_waiting()
end

---Whether `vim.lsp.enable()` started it, so that it lacks the plugin's guards. `:lsp restart` keeps a client's config.
---@param client vim.lsp.Client
---@return boolean
local function is_bare(client)
  return not vim.tbl_get(client.config, 'init_options', 'prompts')
end

---The plugin's own client takes their place.
function M.stop_bare_clients()
  for _, client in ipairs(vim.tbl_filter(is_bare, vim.lsp.get_clients({ name = 'gridls', _uninitialized = true }))) do
    for buffer in pairs(client.attached_buffers) do
      vim.lsp.buf_detach_client(buffer, client.id)
    end
    client:stop(not client.initialized)
  end
end

---The client, even while it is still starting.
---@return vim.lsp.Client?
function M.client()
  return vim.iter(vim.lsp.get_clients({ name = 'gridls', _uninitialized = true })):find(function(client)
    return not (client:is_stopped() or stopped_on_purpose[client.id] or is_bare(client))
  end)
end

---@param buffer integer
---@return boolean
function M.is_attached(buffer)
  local client = M.client()
  return client ~= nil and client.attached_buffers[buffer] ~= nil and vim.api.nvim_buf_is_loaded(buffer)
end

---The attached buffer that the server knows by this URI.
---@param uri string
---@return integer?
function M.buffer_of(uri)
  local client = M.client()
  return vim.iter(vim.tbl_keys(client and client.attached_buffers or {})):find(function(buffer)
    return vim.api.nvim_buf_is_loaded(buffer) and vim.uri_from_bufnr(buffer) == uri
  end)
end

---The folder of the gridls.toml in or above the working directory.
---@return string?
function M.project_root()
  local file = vim.fs.find('gridls.toml', { upward = true, type = 'file' })[1]
  return file and vim.fs.dirname(file)
end

---@return vim.lsp.Client
local function launch()
  local found, advice = binary.command({ 'lsp' })
  local command = binary.users_command() or found or task.fail(advice)
  M.has_crashed = false
  local base = vim.lsp.config.gridls or {}
  local client_config = vim.tbl_deep_extend('force', base, M.extensions, {
    name = 'gridls',
    init_options = {
      prompts = true,
      detectByContent = config.options.detect_by_content,
      logLevel = config.options.log_level,
    },
    on_init = vim.iter({ M.extensions.on_init, wake_waiting, base.on_init }):flatten():totable(),
    on_exit = vim.iter({ vim.schedule_wrap(on_exit), base.on_exit }):flatten():totable(),
  })
  client_config.cmd = command
  -- Only a project is worth the server's walk: the working directory may be a home folder.
  client_config.root_dir = M.project_root()
  local id = vim.lsp.start(client_config, {
    attach = false,
    silent = true,
    reuse_client = function()
      return false
    end,
  })
  local name = type(command) == 'table' and command[1] or 'The gridls server'
  return id and vim.lsp.get_client_by_id(id) or task.fail(('%s could not be run. Build it again.'):format(name))
end

---The client, started if need be and ready for requests.
---@async
---@return vim.lsp.Client
function M.start()
  local client = M.client() or launch()
  if not client.initialized then
    task.await(function(done)
      table.insert(waiting, done)
    end)
  end
  if client:is_stopped() then
    task.fail()
  end
  return client
end

function M.stop()
  local client = M.client()
  if not client then
    return
  end
  stopped_on_purpose[client.id] = true
  searches.cancel()
  for buffer in pairs(client.attached_buffers) do
    vim.lsp.buf_detach_client(buffer, client.id)
  end
  client:stop()
  -- A restart is often asked for because the server no longer answers.
  vim.defer_fn(function()
    client.rpc.terminate()
  end, STOP_TIMEOUT_MS)
end

---Neovim 0.12 decodes JSON null as `vim.NIL`, which is truthy. In a list it becomes `false`, to leave no hole.
---@param value any
---@return any
function M.without_nulls(value)
  if type(value) == 'table' then
    for key, item in pairs(value) do
      if item ~= vim.NIL then
        M.without_nulls(item)
      elseif type(key) == 'number' then
        value[key] = false
      else
        value[key] = nil
      end
    end
  end
  return value ~= vim.NIL and value or nil
end

---Sends a request that the user can cancel. It then ends as a refusal with no message does.
---@param client vim.lsp.Client
---@param buffer integer
---@param params lsp.ExecuteCommandParams
---@param done fun(refusal: table?, result: any)
local function search(client, buffer, params, done)
  local is_done, end_progress = false, function() end
  ---@param refusal? table
  ---@param result? any
  local function finish(refusal, result)
    if not is_done then
      is_done = true
      end_progress()
      done(refusal, result)
    end
  end
  local _, id = client:request('workspace/executeCommand', params, finish, buffer)
  if not id then
    finish({})
    return
  end
  end_progress = searches.begin(buffer, function()
    client:cancel_request(id)
    finish({})
  end)
end

---A refusal ends the task.
---@async
---@param buffer integer
---@param method string
---@param params table
---@return any
function M.request(buffer, method, params)
  local client = M.start()
  local await = SEARCHES[params.command] and task.await_long or task.await
  local refusal, result = await(function(done)
    local is_loaded = vim.api.nvim_buf_is_loaded(buffer)
    if is_loaded and SEARCHES[params.command] then
      search(client, buffer, params, done)
    elseif not (is_loaded and client:request(method, params, done, buffer)) then
      done({})
    end
  end)
  if refusal or not vim.api.nvim_buf_is_loaded(buffer) then
    task.fail(refusal and refusal.message)
  end
  return M.without_nulls(result)
end

---@param buffer integer
---@param keys? table
---@return table
local function with_uri(buffer, keys)
  if not vim.api.nvim_buf_is_loaded(buffer) then
    task.fail()
  end
  return vim.tbl_extend('keep', keys or {}, { uri = vim.uri_from_bufnr(buffer) })
end

---Sends a request of the private protocol. A refusal ends the task.
---@async
---@param buffer integer
---@param name string
---@param keys? table
---@return any
function M.ask(buffer, name, keys)
  return M.request(buffer, 'gridls/internal/' .. name, with_uri(buffer, keys))
end

---Runs one of the server's commands. A refusal ends the task.
---@async
---@param buffer integer
---@param command string
---@param keys? table
---@return any
function M.execute(buffer, command, keys)
  return M.request(buffer, 'workspace/executeCommand', { command = command, arguments = { with_uri(buffer, keys) } })
end

return M
