-- Shows the shortest route and shades what cannot be reached, and keeps both true as the text changes.

local Canvas = require('gridls.play.canvas')
local position = require('gridls.position')
local searches = require('gridls.searches')
local server = require('gridls.server')
local task = require('gridls.task')

local M = {}

local LAYER = { namespace = vim.api.nvim_create_namespace('gridls.route'), priority = vim.hl.priorities.user }

---By the step's rise and then its run, each from -1 to 1.
local ARROWS = { { '↖', '↑', '↗' }, { '←', '·', '→' }, { '↙', '↓', '↘' } }

---The board whose route each buffer shows.
---@type table<integer, integer>
local shown = {}

---@param board gridls.Board
---@param from gridls.Point
---@param to gridls.Point
---@return string
local function arrow(board, from, to)
  ---@param difference integer
  ---@param size integer
  ---@param wraps boolean
  ---@return integer
  local function index(difference, size, wraps)
    local is_over_edge = wraps and size > 2 and math.abs(difference) == size - 1
    return math.max(-1, math.min(1, is_over_edge and -difference or difference)) + 2
  end
  return ARROWS[index(to.y - from.y, board.height, board.wraps[2])][index(to.x - from.x, board.width, board.wraps[1])]
end

---@async
---@param canvas gridls.Canvas
---@return { outcome: string, message: string }
local function draw(canvas)
  local keys = { board = canvas.board.board }
  local is_answered, solution = pcall(server.execute, canvas.buffer, 'gridls.solve', keys)
  if not is_answered then
    -- A search that was cancelled must not start again at the next keystroke.
    if type(solution) == 'table' and not solution.message then
      shown[canvas.buffer] = nil
    end
    error(solution, 0)
  end
  local reach = server.ask(canvas.buffer, 'reach', keys)
  local path = solution.path or {}
  canvas:locate(path)
  if shown[canvas.buffer] ~= keys.board then
    task.fail()
  end
  canvas:clear()
  local to_span = position.span_converter(canvas.buffer)
  for _, run in ipairs(reach and reach.unreachable or {}) do
    canvas:mark(to_span(run.range), 'GridlsUnreachable')
  end
  for index, point in ipairs(path) do
    -- The start, the goal and the items stay readable.
    if canvas:role(point) == 'floor' then
      canvas:draw(point, 'GridlsRoute', arrow(canvas.board, point, path[index + 1] or point))
    end
  end
  local start, goal = canvas.board.unmarked.start, path[#path]
  if start and goal then
    canvas:draw(start, 'GridlsPlayer', '@')
  end
  if goal and #canvas.board.unmarked.goals > 0 and canvas:role(goal) == 'floor' then
    canvas:draw(goal, 'GridlsWon', '*')
  end
  return solution
end

---@param buffer integer
local function erase(buffer)
  if vim.api.nvim_buf_is_valid(buffer) then
    vim.api.nvim_buf_clear_namespace(buffer, LAYER.namespace, 0, -1)
  end
end

---@param buffer integer
function M.hide(buffer)
  if shown[buffer] then
    shown[buffer] = nil
    searches.cancel(buffer)
    erase(buffer)
  end
end

---@async
---@param buffer integer
---@param keys { board?: integer, position?: lsp.Position }
function M.toggle(buffer, keys)
  local canvas = Canvas.open(buffer, keys, LAYER)
  if shown[buffer] == canvas.board.board then
    M.hide(buffer)
    return
  end
  shown[buffer] = canvas.board.board
  task.run(function()
    local solution = draw(canvas)
    local tell = solution.outcome == 'solved' and task.notify or task.warn
    tell(solution.message)
  end, function(message)
    M.hide(buffer)
    task.warn(message)
  end)
end

---While a half-typed row keeps the board from being solved, nothing is drawn.
---@param buffer integer
function M.refresh(buffer)
  if shown[buffer] and server.client() then
    task.run(function()
      draw(Canvas.open(buffer, { board = shown[buffer] }, LAYER))
    end, function()
      erase(buffer)
    end)
  end
end

return M
