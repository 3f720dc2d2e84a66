-- The searches that the user waits for: saying that they go on, and cancelling them.

local M = {}

local TICK_MS = 500

---How to stop each search, and the buffer that it is for.
---@type table<fun(), integer>
local running = {}

---@param text string
local function say(text)
  -- Without this, each line goes below the last, until they need Enter to dismiss.
  vim.cmd.redraw()
  vim.api.nvim_echo({ { text } }, false, {})
end

---Shows progress until the returned function is called.
---@param buffer integer
---@param stop fun() Cancels the search.
---@return fun()
function M.begin(buffer, stop)
  running[stop] = buffer
  local ticks = 0
  local function tick()
    if running[stop] then
      ticks = ticks + 1
      -- A message would cover the command line, or the mode.
      if vim.fn.mode() == 'n' then
        say(('Searching… %d s. :Grid cancel stops it.'):format(ticks * TICK_MS / 1000))
      end
      vim.defer_fn(tick, TICK_MS)
    end
  end
  vim.defer_fn(tick, TICK_MS)
  return function()
    if running[stop] and ticks > 0 and vim.fn.mode() == 'n' then
      say('')
    end
    running[stop] = nil
  end
end

---@param buffer? integer Every buffer's, without one.
---@return boolean was_running
function M.cancel(buffer)
  local stops = vim.tbl_filter(function(stop)
    return buffer == nil or running[stop] == buffer
  end, vim.tbl_keys(running))
  for _, stop in ipairs(stops) do
    stop()
  end
  return #stops > 0
end

return M
