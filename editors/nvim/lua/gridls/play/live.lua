-- Drives a scene from the keyboard. The server holds the game and names its keys, so no rule lives here.

local server = require('gridls.server')
local task = require('gridls.task')

local M = {}

---@class gridls.Input
---@field name string
---@field keys string[] Each is a character, or a name such as `PageUp`.

local ARROWS = { Up = true, Down = true, Left = true, Right = true }

---@param inputs gridls.Input[]
---@return string
local function describe(inputs)
  local words = { 'arrows' }
  for _, input in ipairs(inputs) do
    if not ARROWS[input.keys[1]] then
      table.insert(words, input.keys[1])
    end
  end
  return table.concat(words, ' ')
end

---@param scene gridls.Scene
---@param show fun(count: integer)
---@param keys table For `startGame`.
---@return gridls.Driver
function M.new(scene, show, keys)
  local buffer, board = scene.canvas.buffer, scene.canvas.board
  ---Keys wait their turn, so that fast typing is played in order.
  ---@type function[]
  local queue = {}
  local turn, is_asking = 0, false

  ---Whether the game can still be won takes a search, which no key waits for.
  ---@async
  local function ask_if_winnable()
    local asked_at
    is_asking = true
    while asked_at ~= turn and not queue[1] and scene.game.outcome == 'unfinished' do
      asked_at = turn
      local answer = server.ask(buffer, 'winnable')
      if asked_at == turn then
        scene.game.winnable = answer.winnable
        show(#scene.game.steps)
      end
    end
    is_asking = false
  end

  local function follow_winnable()
    if not is_asking then
      task.run(ask_if_winnable, function()
        is_asking = false
      end)
    end
  end

  ---@async
  local function drain()
    while queue[1] do
      turn = turn + 1
      queue[1]()
      show(#scene.game.steps)
      table.remove(queue, 1)
    end
    follow_winnable()
  end

  ---@param action async fun()
  ---@return function
  local function control(action)
    return function()
      table.insert(queue, action)
      if #queue == 1 then
        task.run(drain, function(message)
          queue = {}
          task.warn(message)
        end)
      end
    end
  end

  local controls = {
    u = control(function()
      local changes = server.ask(buffer, 'undo').changes
      if changes then
        scene:retreat(changes)
      end
    end),
    r = control(function()
      scene:load(server.ask(buffer, 'startGame', keys))
    end),
  }
  if board.storesSolutions then
    controls.s = control(function()
      local moves = vim.tbl_map(function(step)
        return step.move
      end, scene.game.steps)
      task.run(function()
        server.execute(buffer, 'gridls.storeSolution', { board = board.board, moves = table.concat(moves, ' ') })
      end)
    end)
  end
  local inputs = scene.game.inputs or {}
  for _, input in ipairs(inputs) do
    for _, key in ipairs(input.keys) do
      controls[#key > 1 and ('<%s>'):format(key) or key] = control(function()
        local answer = server.ask(buffer, 'input', { input = input.name })
        if answer.step then
          scene:append(answer.step, answer.outcome)
        end
      end)
    end
  end

  return {
    help = ('%s move  u undo  r again%s  q quit'):format(describe(inputs), controls.s and '  s store a win' or ''),
    controls = controls,
    start = function()
      show(0)
      follow_winnable()
    end,
    badge = function()
      return ('%d %s'):format(scene.shown, scene.shown == 1 and 'move' or 'moves')
    end,
    stop = function()
      queue = {}
    end,
  }
end

return M
