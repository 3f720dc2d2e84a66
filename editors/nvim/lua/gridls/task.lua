-- Coroutines, so that a chain of prompts and requests reads top to bottom and never blocks the editor.

local M = {}

---@type table<thread, fun(message: string)>
local failure_handlers = setmetatable({}, { __mode = 'k' })

---@param message string
---@param level? integer One of `vim.log.levels`.
function M.notify(message, level)
  vim.notify(message, level or vim.log.levels.INFO, { title = 'gridls' })
end

---@param message string
function M.warn(message)
  M.notify(message, vim.log.levels.WARN)
end

---@param thread thread
---@param ... any
local function resume(thread, ...)
  local ok, failure = coroutine.resume(thread, ...)
  if ok then
    return
  elseif type(failure) ~= 'table' then
    error(debug.traceback(thread, failure), 0)
  elseif failure.message then
    failure_handlers[thread](failure.message)
  end
end

---Runs `body`, which may wait. If it is refused, the user sees why.
---@param body async fun()
---@param on_failure? fun(message: string) Replaces the warning.
function M.run(body, on_failure)
  local thread = coroutine.create(body)
  failure_handlers[thread] = on_failure or M.warn
  resume(thread)
end

---For work that the user did not ask for, whose refusal is no news.
---@param body async fun()
function M.run_quietly(body)
  M.run(body, function() end)
end

---Ends the running task: with a message for the user, or silently, as when a prompt is cancelled.
---@param message? string
---@return any never So that it can follow `or`.
function M.fail(message)
  error({ message = message })
end

---Waits until `start` calls back, and returns what it was called with.
---@async
---@param start fun(done: fun(first: any, second: any))
---@return any, any
function M.await(start)
  local thread = assert(coroutine.running(), 'not inside a task')
  -- Scheduled, because `start` may call back before this task has yielded.
  start(vim.schedule_wrap(function(first, second)
    resume(thread, first, second)
  end))
  return coroutine.yield()
end

local LONGEST_HOLD_MS = 3000

---How many tasks wait for the user, or for something slow.
local long_waits = 0

---@type table<thread, true>
local holds_keys = setmetatable({}, { __mode = 'k' })

---Keeps the keys that were typed ahead waiting until `is_done`, since they are meant for what the work leaves.
---@param is_done fun(): boolean
function M.hold_keys(is_done)
  local long_waits_before = long_waits
  vim.wait(LONGEST_HOLD_MS, function()
    return is_done() or long_waits > long_waits_before
  end, 1)
end

---@param thread thread
local function hold_keys_for(thread)
  M.hold_keys(function()
    return coroutine.status(thread) == 'dead'
  end)
end

---`M.await`, for a prompt or a search. Keys are held again once it is answered, but not meanwhile.
---@async
---@param start fun(done: fun(first: any, second: any))
---@return any, any
function M.await_long(start)
  local thread = assert(coroutine.running(), 'not inside a task')
  long_waits = long_waits + 1
  return M.await(function(done)
    start(function(first, second)
      long_waits = long_waits - 1
      done(first, second)
      if holds_keys[thread] then
        vim.schedule_wrap(hold_keys_for)(thread)
      end
    end)
  end)
end

---`M.run`, for what the user has just asked for.
---@param body async fun()
function M.run_before_keys(body)
  local thread = coroutine.create(body)
  failure_handlers[thread], holds_keys[thread] = M.warn, true
  resume(thread)
  hold_keys_for(thread)
end

---Wraps `action` to run once calls for a buffer have paused, if the buffer is still loaded.
---@param milliseconds integer
---@param action fun(buffer: integer)
---@return fun(buffer: integer)
function M.debounce(milliseconds, action)
  ---@type table<integer, table>
  local latest_calls = {}
  return function(buffer)
    local call = {}
    latest_calls[buffer] = call
    vim.defer_fn(function()
      if latest_calls[buffer] == call then
        latest_calls[buffer] = nil
        if vim.api.nvim_buf_is_loaded(buffer) then
          action(buffer)
        end
      end
    end, milliseconds)
  end
end

---Wraps quiet work on a buffer so that one run is in flight at a time, and the calls made meanwhile share one more.
---@param work async fun(buffer: integer)
---@return fun(buffer: integer)
function M.coalesce(work)
  ---@type table<integer, 'running'|'wanted again'>
  local states = {}
  return function(buffer)
    local is_running = states[buffer] ~= nil
    states[buffer] = 'wanted again'
    if is_running then
      return
    end
    M.run_quietly(function()
      while states[buffer] == 'wanted again' do
        states[buffer] = 'running'
        local ok, failure = pcall(work, buffer)
        if not ok and type(failure) ~= 'table' then
          states[buffer] = nil
          error(failure, 0)
        end
      end
      states[buffer] = nil
    end)
  end
end

---A way to run work one piece at a time, in order, as keys that are typed ahead need.
---@param after fun() Runs after each piece, even one that is refused.
---@return fun(work: async fun()) in_turn
---@return fun(): boolean is_idle
function M.queue(after)
  local waiting = {}
  local function run_first()
    M.run(function()
      local ok, failure = pcall(waiting[1])
      table.remove(waiting, 1)
      after()
      if waiting[1] then
        run_first()
      end
      if not ok then
        error(failure, 0)
      end
    end)
  end
  ---@param work async fun()
  local function in_turn(work)
    table.insert(waiting, work)
    if #waiting == 1 then
      run_first()
    end
  end
  return in_turn, function()
    return #waiting == 0
  end
end

return M
