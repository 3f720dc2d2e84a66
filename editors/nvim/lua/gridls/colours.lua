-- Colours the tiles in sight with extmarks, which lie over a host's own colours and have no limit on a board's size.

local claim = require('gridls.claim')
local highlights = require('gridls.highlights')
local position = require('gridls.position')
local server = require('gridls.server')
local task = require('gridls.task')

local M = {}

local NAMESPACE = vim.api.nvim_create_namespace('gridls.colours')

---Over another server's tokens, and under diagnostics.
local PRIORITY = vim.hl.priorities.semantic_tokens + 5

---The server's limit for one answer.
local MOST_RUNS = 20000

---Coloured beyond each edge of a window, so that a short scroll shows no bare text.
local SPARE_LINES, SPARE_COLUMNS = 20, 100

---@class gridls.Run
---@field range lsp.Range
---@field role string
---@field color string
---@field own? boolean

---@async
---@param buffer integer
---@param window integer
---@return gridls.Run[]
local function runs_around(buffer, window)
  local line = math.max(vim.fn.line('w0', window) - 1 - SPARE_LINES, 0)
  local last = math.min(vim.fn.line('w$', window) + SPARE_LINES, vim.api.nvim_buf_line_count(buffer))
  local runs = {}
  while line < last do
    local range = { start = { line = line, character = 0 }, ['end'] = { line = last, character = 0 } }
    local page = (server.ask(buffer, 'colours', { range = range }) or {}).runs or {}
    vim.list_extend(runs, page)
    line = #page < MOST_RUNS and last or math.max(page[#page].range.start.line, line + 1)
  end
  return runs
end

---A wide board has far more runs beside the window than in it.
---@param window integer
---@return fun(span: gridls.Span): boolean
local function sight_of(window)
  local left, width = vim.fn.getwininfo(window)[1].leftcol, vim.api.nvim_win_get_width(window)
  local wraps, row, from, to = vim.wo[window].wrap, -1, 0, 0
  return function(span)
    if not wraps and span.row ~= row then
      row = span.row
      from = vim.fn.virtcol2col(window, row + 1, math.max(left - SPARE_COLUMNS, 1)) - 1
      to = vim.fn.virtcol2col(window, row + 1, left + width + SPARE_COLUMNS)
    end
    return wraps or (span.to > from and span.from < to)
  end
end

---@param buffer integer
function M.clear(buffer)
  vim.api.nvim_buf_clear_namespace(buffer, NAMESPACE, 0, -1)
end

---@type fun(buffer: integer)
M.refresh = task.coalesce(function(buffer)
  if not (claim.has_boards(buffer) and server.is_attached(buffer)) then
    return
  end
  local changedtick, runs_by_window = vim.b[buffer].changedtick, {}
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    runs_by_window[window] = runs_around(buffer, window)
  end
  if not server.is_attached(buffer) or vim.b[buffer].changedtick ~= changedtick then
    return M.refresh(buffer)
  end
  M.clear(buffer)
  local to_span = position.span_converter(buffer)
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    local is_in_sight = sight_of(window)
    for _, run in ipairs(runs_by_window[window] or {}) do
      local span = to_span(run.range)
      if is_in_sight(span) then
        local mark = { end_col = span.to, hl_group = highlights.of_tile(run), priority = PRIORITY, strict = false }
        vim.api.nvim_buf_set_extmark(buffer, NAMESPACE, span.row, span.from, mark)
      end
    end
  end
end)

return M
