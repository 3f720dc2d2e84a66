-- Drives a platformer in real time. Neovim reports no key release, so a direction stays held until another is pressed.

local server = require('gridls.server')
local task = require('gridls.task')

local M = {}

local TICK_MS = 16
local JUMP_MS = 450
---After a stall, no more than this much time is made up for.
local LONGEST_STEP_MS = 100

---@param scene gridls.Scene
---@param show fun(count: integer)
---@param keys table For `startGame`.
---@return gridls.Driver
function M.new(scene, show, keys)
  local buffer, fps = scene.canvas.buffer, scene.game.physics.fps
  local timer = assert(vim.uv.new_timer())
  local direction, jump_ends, lets_go = 'Wait', 0, false
  local before, due, frames = vim.uv.now(), 0, 0
  local is_busy, wants_restart = false, false

  ---@async
  local function play_due_frames()
    local now = vim.uv.now()
    due, before = due + math.min(now - before, LONGEST_STEP_MS) * fps / 1000, now
    local count = lets_go and 1 or math.floor(due)
    if wants_restart then
      wants_restart, direction, jump_ends, due, frames = false, 'Wait', 0, 0, 0
      scene:load(server.ask(buffer, 'startGame', keys))
      show(0)
    elseif count > 0 and scene.game.outcome == 'unfinished' then
      local jump = (now < jump_ends and not lets_go) and '+Jump' or ''
      due, frames, lets_go = due - count, frames + count, false
      local answer = server.ask(buffer, 'input', { input = ('%s%s*%d'):format(direction, jump, count) })
      answer.step.move = direction
      scene:append(answer.step, answer.outcome)
      show(#scene.game.steps)
    end
    is_busy = false
  end

  local function tick()
    if not (is_busy or timer:is_closing()) then
      is_busy = true
      task.run(play_due_frames, function(message)
        if not timer:is_closing() then
          task.warn(message)
        end
      end)
    end
  end

  ---@param name string
  local function press(name)
    if name == 'Jump' then
      -- A second jump needs a new press, so one that is still held is let go for a frame.
      lets_go, jump_ends = vim.uv.now() < jump_ends, vim.uv.now() + JUMP_MS
    else
      direction = name
    end
  end

  local controls = {
    r = function()
      wants_restart = true
    end,
  }
  for _, input in ipairs(scene.game.inputs or {}) do
    for _, key in ipairs(input.keys) do
      controls[#key > 1 and ('<%s>'):format(key) or key] = function()
        press(input.name)
      end
    end
  end

  return {
    help = 'arrows stay held  Down stops  Space jumps  r again  q quit',
    controls = controls,
    start = function()
      show(0)
      timer:start(TICK_MS, TICK_MS, vim.schedule_wrap(tick))
    end,
    badge = function()
      return ('%.1f s'):format(frames / fps)
    end,
    stop = function()
      timer:close()
    end,
  }
end

return M
