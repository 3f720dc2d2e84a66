-- Drives a scene from a clock: pause, step and speed.

local config = require('gridls.config')

local M = {}

local SLOWEST, FASTEST = 0.25, 4096

---Past one step a frame, a frame takes several steps.
local FRAMES_A_SECOND = 32

---@param scene gridls.Scene
---@param show fun(count: integer)
---@return gridls.Driver
function M.new(scene, show)
  -- A platformer's steps are its frames.
  local speed, is_paused = (scene.game.physics or {}).fps or config.options.speed or 1, false
  local timer = assert(vim.uv.new_timer())

  local function tick()
    if not (is_paused or timer:is_closing()) then
      show(scene.shown + math.ceil(speed / FRAMES_A_SECOND))
      if scene:is_at_end() then
        timer:stop()
      end
    end
  end

  ---@param count integer
  ---@param pauses boolean
  local function go_to(count, pauses)
    is_paused = pauses
    timer:stop()
    show(count)
    if not (is_paused or scene:is_at_end()) then
      local interval = math.ceil(1000 * math.ceil(speed / FRAMES_A_SECOND) / speed)
      timer:start(interval, interval, vim.schedule_wrap(tick))
    end
  end

  ---@param steps integer
  ---@return function
  local function stepper(steps)
    return function()
      go_to(scene.shown + steps * vim.v.count1, true)
    end
  end

  ---@param factor number
  ---@return function
  local function accelerator(factor)
    return function()
      speed = math.max(SLOWEST, math.min(FASTEST, speed * factor))
      go_to(scene.shown, is_paused)
    end
  end

  local function restart()
    go_to(0, false)
  end

  return {
    help = 'Space pause  h/l step  +/- speed  q quit',
    start = restart,
    controls = {
      ['<Space>'] = function()
        go_to(scene.shown, not is_paused)
      end,
      l = stepper(1),
      h = stepper(-1),
      ['<Right>'] = stepper(1),
      ['<Left>'] = stepper(-1),
      ['+'] = accelerator(2),
      ['='] = accelerator(2),
      ['-'] = accelerator(0.5),
      r = restart,
    },
    badge = function()
      local progress = ('%d/%d'):format(scene.shown, #scene.game.steps)
      return scene:is_at_end() and progress or ('%s · %s'):format(progress, is_paused and 'paused' or speed .. '/s')
    end,
    stop = function()
      timer:close()
    end,
  }
end

return M
