-- Draws on a board's cells with extmarks. The buffer's text is never touched.

local position = require('gridls.position')
local server = require('gridls.server')
local task = require('gridls.task')

---@class gridls.Point
---@field x integer
---@field y integer

---@class gridls.Tile
---@field value string
---@field role string
---@field color string
---@field name? string
---@field paintable? boolean
---@field direction? string
---@field link? string

---@class gridls.Board The server's answer to `board`.
---@field board integer
---@field boards integer
---@field width integer
---@field height integer
---@field movement string
---@field hasWalls boolean It is a maze with walls between its cells.
---@field wraps [boolean, boolean] Whether its left and right edges are joined, and its top and bottom.
---@field unmarked { start?: gridls.Point, goals: gridls.Point[] } What no tile shows.
---@field storesSolutions? boolean
---@field palette gridls.Tile[]
---@field rows integer[][] Run-length pairs of palette index and count.

---@class gridls.Canvas Good for one version of the text.
---@field buffer integer
---@field board gridls.Board
---@field private namespace integer
---@field private priority integer
---@field private changedtick integer
---@field private spans table<integer, gridls.Span|false>
---@field private marks table<integer, integer>
---@field private unpacked_rows table<integer, gridls.Tile[]>
local Canvas = {}
Canvas.__index = Canvas

---More than any board's width, so that each cell has a key of its own.
local ROW_STRIDE = 2 ^ 25

---@param point gridls.Point
---@return integer
function Canvas.key(point)
  return point.y * ROW_STRIDE + point.x
end

---@async
---@param buffer integer
---@param keys { board?: integer, position?: lsp.Position } Picks the board.
---@param layer { namespace: integer, priority: integer }
---@return gridls.Canvas
function Canvas.open(buffer, keys, layer)
  local changedtick = vim.b[buffer].changedtick
  local board = server.ask(buffer, 'board', { board = keys.board, position = keys.position })
  return setmetatable({
    buffer = buffer,
    board = board or task.fail('There is no board here.'),
    namespace = layer.namespace,
    priority = layer.priority,
    changedtick = changedtick,
    spans = {},
    marks = {},
    unpacked_rows = {},
  }, Canvas)
end

---@return boolean
function Canvas:is_stale()
  return not vim.api.nvim_buf_is_loaded(self.buffer) or vim.b[self.buffer].changedtick ~= self.changedtick
end

---Learns where cells are in the text, which drawing on them needs. Ends the task if the text has changed.
---@async
---@param points gridls.Point[]
function Canvas:locate(points)
  local unknown, seen = {}, {}
  for _, point in ipairs(points) do
    local key = Canvas.key(point)
    if self.spans[key] == nil and not seen[key] then
      seen[key] = true
      table.insert(unknown, { x = point.x, y = point.y })
    end
  end
  local answer = #unknown > 0 and server.ask(self.buffer, 'ranges', { board = self.board.board, cells = unknown })
  if self:is_stale() then
    task.fail()
  end
  local to_span = position.span_converter(self.buffer)
  for index, range in ipairs(answer and answer.ranges or {}) do
    self.spans[Canvas.key(unknown[index])] = range and to_span(range)
  end
end

---Nothing for a cell that has no text, such as one above the board.
---@param point gridls.Point
---@return gridls.Span?
function Canvas:span(point)
  return self.spans[Canvas.key(point)] or nil
end

---@param point gridls.Point
---@return string?
function Canvas:role(point)
  local tiles = self.unpacked_rows[point.y]
  if not tiles then
    tiles = {}
    local runs = self.board.rows[point.y + 1] or {}
    for pair = 1, #runs, 2 do
      for _ = 1, runs[pair + 1] do
        tiles[#tiles + 1] = self.board.palette[runs[pair] + 1]
      end
    end
    self.unpacked_rows[point.y] = tiles
  end
  return tiles[point.x + 1] and tiles[point.x + 1].role
end

---@param span gridls.Span
---@param highlight? string
---@param glyph? string Covers the text. Without one, the text is only coloured.
---@param id? integer The mark to replace.
---@return integer
function Canvas:mark(span, highlight, glyph, id)
  local padding = ''
  if glyph and span.to - span.from > 1 then
    local text = vim.api.nvim_buf_get_text(self.buffer, span.row, span.from, span.row, span.to, {})[1]
    padding = (' '):rep(vim.fn.strdisplaywidth(text) - vim.fn.strdisplaywidth(glyph))
  end
  return vim.api.nvim_buf_set_extmark(self.buffer, self.namespace, span.row, span.from, {
    id = id,
    end_col = span.to,
    hl_group = highlight,
    virt_text = glyph and { { glyph .. padding, highlight } },
    virt_text_pos = 'overlay',
    virt_text_hide = true,
    priority = self.priority,
    strict = false,
  })
end

---Replaces whatever was drawn on the cell.
---@param point gridls.Point
---@param highlight? string
---@param glyph? string
function Canvas:draw(point, highlight, glyph)
  local span, key = self:span(point), Canvas.key(point)
  if span then
    self.marks[key] = self:mark(span, highlight, glyph, self.marks[key])
  end
end

function Canvas:clear()
  self.marks = {}
  if vim.api.nvim_buf_is_valid(self.buffer) then
    vim.api.nvim_buf_clear_namespace(self.buffer, self.namespace, 0, -1)
  end
end

return Canvas
