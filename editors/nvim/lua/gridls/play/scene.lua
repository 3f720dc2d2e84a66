-- What a game looks like after some of its steps. The server has decided what each step does.

local Canvas = require('gridls.play.canvas')

---@class gridls.Step: gridls.Point
---@field move? string
---@field outcome string
---@field message? string
---@field pushed? gridls.Point
---@field collected? boolean

---@class gridls.Game The server's answer to `gridls.playback`.
---@field start gridls.Point
---@field outcome 'won'|'lost'|'unfinished'
---@field message? string
---@field steps gridls.Step[]

---@class gridls.Scene
---@field canvas gridls.Canvas
---@field game gridls.Game
---@field shown integer How many steps are drawn.
---@field private collected table<integer, true>
local Scene = {}
Scene.__index = Scene

local PLAYER, FOOTPRINT = '@', '·'

---@type table<string, string>
local PLAYER_HIGHLIGHTS = { moved = 'GridlsPlayer', won = 'GridlsWon', lost = 'GridlsLost' }

local TARGET_ROLES = { target = true, ['box-on-target'] = true, ['start-on-target'] = true }

---Nothing of these is left once the player has passed.
local VACATED_ROLES = { floor = true, start = true, box = true }

---@param canvas gridls.Canvas
---@return gridls.Scene
function Scene.new(canvas)
  return setmetatable({ canvas = canvas, shown = 0, collected = {} }, Scene)
end

---Takes a game that begins with the steps shown so far.
---@async
---@param game gridls.Game
function Scene:load(game)
  local points = { game.start }
  for _, step in ipairs(game.steps) do
    points[#points + 1] = step
    points[#points + 1] = step.pushed
  end
  self.canvas:locate(points)
  self.game = game
end

---@return gridls.Step?
function Scene:step()
  return self.game.steps[self.shown]
end

---@return gridls.Point
function Scene:player()
  return self:step() or self.game.start
end

---@return boolean
function Scene:is_at_end()
  return self.shown == #self.game.steps
end

---@return string
function Scene:highlight()
  local step = self:step()
  return step and (PLAYER_HIGHLIGHTS[step.outcome] or 'GridlsBump') or 'GridlsPlayer'
end

---@private
---@param point gridls.Point
function Scene:draw_trail(point)
  local role = self.canvas:role(point)
  if TARGET_ROLES[role] then
    self.canvas:draw(point, 'GridlsGoal', self.canvas:value_of('target'))
  else
    local is_bare = VACATED_ROLES[role] or self.collected[Canvas.key(point)]
    self.canvas:draw(point, 'GridlsTrail', is_bare and FOOTPRINT or nil)
  end
end

---@private
function Scene:advance()
  self:draw_trail(self:player())
  self.shown = self.shown + 1
  local step = self.game.steps[self.shown]
  if step.collected then
    self.collected[Canvas.key(step)] = true
  end
  if step.pushed then
    local is_home = TARGET_ROLES[self.canvas:role(step.pushed)]
    local glyph = self.canvas:value_of(is_home and 'box-on-target' or 'box')
    self.canvas:draw(step.pushed, is_home and 'GridlsGoal' or 'GridlsItem', glyph)
  end
end

---@param count integer Of steps; held to those that the game has.
function Scene:show(count)
  count = math.max(0, math.min(count, #self.game.steps))
  if count < self.shown then
    self.canvas:clear()
    self.shown, self.collected = 0, {}
  end
  while self.shown < count do
    self:advance()
  end
  self.canvas:draw(self:player(), self:highlight(), PLAYER)
end

return Scene
