-- What a game looks like after some of its steps. The server has decided what each step does.

local Canvas = require('gridls.play.canvas')
local highlights = require('gridls.highlights')

---@class gridls.Change: gridls.Point, gridls.Tile What a cell shows from now on.
---@field open? boolean Of a gate.

---@class gridls.Step: gridls.Point
---@field move? string
---@field outcome string
---@field message? string
---@field path? gridls.Point[] The cells passed, if more than the one it ends on.
---@field changes? gridls.Change[]
---@field held? { name: string, color: string, count: integer }[]

---@class gridls.Game The server's answer to `gridls.playback` or `startGame`.
---@field start gridls.Point
---@field outcome 'won'|'lost'|'unfinished'
---@field message? string
---@field changes? gridls.Change[] Before the first move.
---@field steps gridls.Step[]
---@field winnable? boolean
---@field inputs? gridls.Input[] Of a live game.
---@field physics? { fps: number } Of a platformer with its own physics.

---@class gridls.Scene
---@field canvas gridls.Canvas
---@field game gridls.Game
---@field shown integer How many steps are drawn.
---@field private is_begun boolean
---@field private changes table<integer, gridls.Change>
---@field private trail table<integer, integer> How often each cell has been passed.
local Scene = {}
Scene.__index = Scene

local PLAYER, FOOTPRINT = '@', '·'

---@type table<string, string>
local PLAYER_HIGHLIGHTS = { moved = 'GridlsPlayer', won = 'GridlsWon', lost = 'GridlsLost' }

---@param canvas gridls.Canvas
---@return gridls.Scene
function Scene.new(canvas)
  return setmetatable({ canvas = canvas, shown = 0, is_begun = false, changes = {}, trail = {} }, Scene)
end

---Takes a game that begins with the steps shown so far.
---@async
---@param game gridls.Game
function Scene:load(game)
  local points = vim.list_extend({ game.start }, game.changes or {})
  for _, step in ipairs(game.steps) do
    points[#points + 1] = step
    vim.list_extend(points, step.path or {})
    vim.list_extend(points, step.changes or {})
  end
  self.canvas:locate(points)
  self.game = game
end

---Adds a step to a live game.
---@async
---@param step gridls.Step
---@param outcome 'won'|'lost'|'unfinished'
function Scene:append(step, outcome)
  self.canvas:locate(vim.list_extend(vim.list_extend({ step }, step.path or {}), step.changes or {}))
  table.insert(self.game.steps, step)
  self.game.outcome, self.game.message = outcome, step.message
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

---The game goes on, but the server has proved that it cannot be won from here.
---@return boolean
function Scene:is_stuck()
  return self:is_at_end() and self.game.outcome == 'unfinished' and self.game.winnable == false
end

---@return string
function Scene:highlight()
  local step = self:step()
  if self:is_stuck() then
    return 'GridlsLost'
  end
  return step and (PLAYER_HIGHLIGHTS[step.outcome] or 'GridlsBump') or 'GridlsPlayer'
end

---What the player holds, in words.
---@return string?
function Scene:holding()
  local names = vim.tbl_map(function(key)
    return key.count > 1 and ('%s ×%d'):format(key.name, key.count) or key.name
  end, (self:step() or {}).held or {})
  return #names > 0 and 'holding ' .. table.concat(names, ', ') or nil
end

---@private
---@param point gridls.Point
function Scene:draw_cell(point)
  local change, is_passed = self.changes[Canvas.key(point)], (self.trail[Canvas.key(point)] or 0) > 0
  local is_floor = (change and change.role or self.canvas:role(point)) == 'floor'
  if is_floor and is_passed then
    self.canvas:draw(point, 'GridlsTrail', FOOTPRINT)
  elseif change then
    local highlight = change.open and 'GridlsOpen' or is_floor and 'GridlsFloor' or highlights.of_tile(change)
    self.canvas:draw(point, highlight, change.value)
  else
    self.canvas:draw(point, is_passed and 'GridlsTrail' or nil)
  end
end

---@private
---@param changes? gridls.Change[]
function Scene:apply(changes)
  for _, change in ipairs(changes or {}) do
    self.changes[Canvas.key(change)] = change
    self:draw_cell(change)
  end
end

---@private
---@param from gridls.Point
---@param step gridls.Step
---@param times integer -1 takes the footprints back.
function Scene:tread(from, step, times)
  for _, point in ipairs(vim.list_extend({ from }, step.path or {})) do
    self.trail[Canvas.key(point)] = (self.trail[Canvas.key(point)] or 0) + times
    self:draw_cell(point)
  end
end

---@private
function Scene:advance()
  local from = self:player()
  self.shown = self.shown + 1
  local step = self.game.steps[self.shown]
  self:tread(from, step, 1)
  self:apply(step.changes)
end

---Takes back the last step of a live game.
---@param changes gridls.Change[] The cells that look different without it.
function Scene:retreat(changes)
  local step = table.remove(self.game.steps)
  self.shown, self.game.outcome, self.game.winnable = #self.game.steps, 'unfinished', nil
  self:tread(self:player(), step, -1)
  self:draw_cell(step)
  self:apply(changes)
end

---@param count integer Of steps; held to those that the game has.
function Scene:show(count)
  count = math.max(0, math.min(count, #self.game.steps))
  if count < self.shown or not self.is_begun then
    self.canvas:clear()
    self.shown, self.is_begun, self.changes, self.trail = 0, true, {}, {}
    self:apply(self.game.changes)
  end
  while self.shown < count do
    self:advance()
  end
  self.canvas:draw(self:player(), self:highlight(), PLAYER)
end

return Scene
