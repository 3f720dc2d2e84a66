-- Column numbers above each board in sight. They are a virtual line, so the text never shifts.

local claim = require('gridls.claim')
local config = require('gridls.config')
local lenses = require('gridls.lenses')
local position = require('gridls.position')
local server = require('gridls.server')
local task = require('gridls.task')

local M = {}

local NAMESPACE = vim.api.nvim_create_namespace('gridls.ruler')

local MOST_COLUMNS = 2000

---Ruled beyond each edge of a window, so that the text does not jump as a board scrolls into sight.
local SPARE_LINES = 30

---Set by `:Grid ruler`, over the option.
---@type boolean?
local is_wanted

---@return boolean
local function is_on()
  return vim.F.if_nil(is_wanted, config.options.ruler) == true
end

---@param columns integer[] Where each cell starts on the screen, from 0.
---@return string
local function text_for(columns)
  local is_roomy = #columns > 1 and columns[2] - columns[1] > #tostring(#columns - 1)
  local pieces, width = {}, 0
  for index, column in ipairs(columns) do
    local x = index - 1
    if column >= width then
      local label = (is_roomy or x % 5 == 0) and tostring(x) or '·'
      table.insert(pieces, (' '):rep(column - width) .. label)
      width = column + vim.fn.strdisplaywidth(label)
    end
  end
  return table.concat(pieces)
end

---Nothing for a board whose rows do not lie under each other.
---@async
---@param buffer integer
---@param board integer
---@return { row: integer, text: string }?
local function ruler_of(buffer, board)
  local place = server.ask(buffer, 'cell', { board = board }) or task.fail()
  local cells = { { x = 0, y = 1 } }
  for x = 0, math.min(place.width, MOST_COLUMNS) - 1 do
    table.insert(cells, { x = x, y = 0 })
  end
  local ranges = (server.ask(buffer, 'ranges', { board = board, cells = cells }) or task.fail()).ranges
  local below, first = table.remove(ranges, 1), ranges[1]
  if not first or (below and below.start.line == first.start.line) then
    return nil
  end
  local row, to_span, columns = first.start.line, position.span_converter(buffer), {}
  local line = vim.fn.getbufoneline(buffer, row + 1)
  for index, range in ipairs(ranges) do
    if range and range.start.line == row then
      columns[index] = vim.api.nvim_buf_call(buffer, function()
        return vim.fn.strdisplaywidth(line:sub(1, to_span(range).from))
      end)
    else
      -- The first row of a ragged board may be short.
      columns[index] = columns[index - 1] + (index > 2 and columns[index - 1] - columns[index - 2] or 1)
    end
  end
  return { row = row, text = text_for(columns) }
end

---@async
---@param buffer integer
---@param line integer From 1.
---@return integer
local function board_near(buffer, line)
  local at = { line = math.max(0, math.min(line, vim.api.nvim_buf_line_count(buffer)) - 1), character = 0 }
  return (server.ask(buffer, 'cell', { position = at }) or { board = 0 }).board
end

---@param buffer integer
function M.clear(buffer)
  vim.api.nvim_buf_clear_namespace(buffer, NAMESPACE, 0, -1)
end

---@type fun(buffer: integer)
M.refresh = task.coalesce(function(buffer)
  if not (is_on() and claim.has_boards(buffer) and server.is_attached(buffer)) then
    return
  end
  local changedtick, rulers = vim.b[buffer].changedtick, {}
  local views = vim.tbl_map(function(window)
    return { top = vim.fn.line('w0', window) - SPARE_LINES, bottom = vim.fn.line('w$', window) + SPARE_LINES }
  end, vim.fn.win_findbuf(buffer))
  for _, view in ipairs(views) do
    for board = math.max(board_near(buffer, view.top), 1), board_near(buffer, view.bottom) do
      rulers[board] = rulers[board] or ruler_of(buffer, board)
    end
  end
  if not (is_on() and server.is_attached(buffer)) or vim.b[buffer].changedtick ~= changedtick then
    return M.refresh(buffer)
  end
  M.clear(buffer)
  for _, ruler in pairs(rulers) do
    vim.api.nvim_buf_set_extmark(buffer, NAMESPACE, ruler.row, 0, {
      virt_lines = { { { ruler.text, 'GridlsRuler' } } },
      virt_lines_above = true,
      virt_lines_overflow = 'scroll',
    })
  end
  lenses.reveal(buffer)
end)

function M.toggle()
  is_wanted = not is_on()
  for _, buffer in ipairs(vim.tbl_filter(claim.has_boards, vim.api.nvim_list_bufs())) do
    M.clear(buffer)
    M.refresh(buffer)
  end
end

return M
