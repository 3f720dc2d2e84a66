-- Draw mode: keys move by cell and overwrite, so that no row changes length.

local KeyPanel = require('gridls.draw.key_panel')
local Pen = require('gridls.draw.pen')
local Stage = require('gridls.play.stage')
local editing = require('gridls.editing')
local prompt = require('gridls.commands.prompt')
local rectangle = require('gridls.draw.rectangle')
local server = require('gridls.server')
local task = require('gridls.task')

local M = {}

local LEFT, DOWN, UP, RIGHT = { x = -1, y = 0 }, { x = 0, y = 1 }, { x = 0, y = -1 }, { x = 1, y = 0 }
local ARROWS = { ['<Left>'] = LEFT, ['<Down>'] = DOWN, ['<Up>'] = UP, ['<Right>'] = RIGHT }
local LETTERS = { h = LEFT, j = DOWN, k = UP, l = RIGHT }
local WALL_KEYS = { w = 'up', a = 'left', s = 'down', d = 'right' }
local KEY_NAMES = { [' '] = '<Space>', ['<'] = '<lt>', ['|'] = '<Bar>', ['\\'] = '<Bslash>' }

---These would change a row's length.
local IGNORED_KEYS = { '<Del>', '<Insert>', '<C-a>' }

local HELP = 'arrows move,Enter pen,Tab tiles,^V select,^P put,BS undo,Esc done'
local PACK_HELP = 'PgUp PgDn boards'
local SELECTION_HELP = 'tile fills,Enter outline,Shift-arrows nudge,^Y copy,^X cut,^T turn,Esc drop'
local MOST_TILES_SHOWN = 48
---The spaces around the bar's badge and its message.
local BAR_PADDING = 6

---@alias gridls.Gesture async fun(count: integer)

---@param tile gridls.Tile
---@return string
local function label_of(tile)
  return vim.trim(('%s %s'):format(tile.value == ' ' and '␣' or tile.value, tile.name or ''))
end

---@param board gridls.Board
---@return gridls.Tile[]
local function tiles_of(board)
  return vim.tbl_filter(function(tile)
    return tile.paintable
  end, board.palette)
end

---What each printable character paints. A board with no legend takes any.
---@param board gridls.Board
---@return table<string, gridls.Tile>
local function tiles_by_character(board)
  local tiles, has_legend = {}, false
  for _, tile in ipairs(tiles_of(board)) do
    has_legend = has_legend or tile.name ~= nil
    tiles[tile.value] = vim.fn.strchars(tile.value) == 1 and tile or nil
  end
  for byte = 33, has_legend and 0 or 126 do
    local value = string.char(byte)
    tiles[value] = tiles[value] or { value = value, role = 'floor', color = '#808080', paintable = true }
  end
  return tiles
end

---@param pen gridls.Pen
---@param command 'undo'|'redo'
---@return gridls.Gesture
local function history(pen, command)
  return function()
    if pen.stroke then
      pen:drop()
      return
    end
    pen:select(false)
    vim.api.nvim_buf_call(pen.buffer, function()
      vim.cmd('silent ' .. command)
    end)
  end
end

---@param pen gridls.Pen
---@param step integer
---@return gridls.Gesture
local function turning(pen, step)
  return function(count)
    pen:select(false)
    editing.turn(pen.buffer, pen.board, step * count)
  end
end

---@param pen gridls.Pen
---@return table<string, gridls.Gesture> By key.
local function gestures_of(pen)
  ---@type table<string, gridls.Gesture>
  local gestures = {
    ['<CR>'] = function()
      if pen.anchor then
        rectangle.outline(pen)
      elseif pen.stroke then
        pen:lift()
      else
        pen:lower()
      end
    end,
    ['<Tab>'] = function()
      pen:put(prompt.choose('Tile: ', tiles_of(pen.board), label_of))
    end,
    ['<C-v>'] = function()
      pen:select(not pen.anchor)
    end,
    ['<PageDown>'] = turning(pen, 1),
    ['<PageUp>'] = turning(pen, -1),
    ['<BS>'] = history(pen, 'undo'),
    ['<C-r>'] = history(pen, 'redo'),
  }
  for byte = 32, 126 do
    local character = string.char(byte)
    -- Digits are left for counts, and the command line stays at hand.
    if not character:find('[%d:]') then
      gestures[KEY_NAMES[character] or character] = function()
        task.fail(('"%s" is not a tile. Tab lists them, arrows move, and Esc ends drawing.'):format(character))
      end
    end
  end
  gestures.u = gestures['<BS>']
  local tiles = tiles_by_character(pen.board)
  -- If three of h, j, k and l moved, the fourth would paint by habit.
  local letters = vim.iter(vim.tbl_keys(LETTERS)):any(function(letter)
    return tiles[letter] ~= nil
  end) and {} or LETTERS
  for key, step in pairs(vim.tbl_extend('error', ARROWS, letters)) do
    gestures[key] = function(count)
      pen:move(step, count)
    end
    gestures[LETTERS[key] and key:upper() or key:gsub('<', '<S-')] = function(count)
      rectangle.nudge(pen, step.x * count, step.y * count)
    end
  end
  for keys, action in pairs({
    [{ '<C-y>', 'y' }] = rectangle.copy,
    [{ '<C-x>', 'd' }] = rectangle.cut,
    [{ '<C-p>', 'p' }] = rectangle.put,
    [{ '<C-t>', 't' }] = rectangle.turn,
  }) do
    for _, key in ipairs(keys) do
      gestures[key] = function()
        action(pen)
      end
    end
  end
  for key, side in pairs(pen.board.hasWalls and WALL_KEYS or {}) do
    gestures[key] = function()
      pen:edit('wall', { x = pen.at.x, y = pen.at.y, side = side, state = 'toggle' })
    end
  end
  for _, key in ipairs(IGNORED_KEYS) do
    gestures[key] = function() end
  end
  -- Last, because a tile's key paints even if it is one of the above.
  for character, tile in pairs(tiles) do
    gestures[KEY_NAMES[character] or character] = function()
      pen:put(tile)
    end
  end
  return gestures
end

---@param pen gridls.Pen
---@param panel gridls.KeyPanel
---@return gridls.Bar
local function bar_of(pen, panel)
  local region = pen:region()
  local badge = (pen.stroke and 'pen down: ' .. label_of(pen.tile))
    or (pen.anchor and ('%d×%d'):format(region.width, region.height))
    or 'draw'
  local items = vim.split(pen.anchor and SELECTION_HELP or HELP, ',')
  if pen.board.boards > 1 and not pen.anchor then
    table.insert(items, PACK_HELP)
  end
  if pen.board.hasWalls then
    table.insert(items, 1, 'w a s d walls')
  end
  local seen = {}
  for _, tile in ipairs(vim.list_slice(tiles_of(pen.board), 1, MOST_TILES_SHOWN)) do
    -- A legend may spell one tile in several ways.
    local kind = tile.name and tile.name .. tile.role .. (tile.direction or '') .. (tile.link or '') or tile.value
    if not seen[kind] then
      seen[kind] = true
      table.insert(items, label_of(tile))
    end
  end
  return {
    badge = badge,
    highlight = pen.stroke and 'GridlsBump' or 'GridlsPlayer',
    message = panel:show(items, vim.fn.strdisplaywidth(badge) + BAR_PADDING),
    help = '',
  }
end

---@async
---@param buffer integer
---@param at lsp.Position Picks the board.
function M.start(buffer, at)
  local board = server.ask(buffer, 'board', { position = at }) or task.fail('There is no board here.')
  Stage.stop(buffer)
  local window = Stage.window_of(buffer) or task.fail()
  local pen, is_over = Pen.new(buffer, window, board), false
  ---@type gridls.Stage
  local stage

  local panel = KeyPanel.new(window)
  local in_turn, is_idle = task.queue(function()
    if not is_over and vim.api.nvim_win_is_valid(window) then
      stage:show(bar_of(pen, panel))
    end
  end)
  local gestures = gestures_of(pen)
  gestures['<Esc>'] = function()
    local was_selecting = pen.anchor ~= nil
    pen:select(false)
    if not was_selecting then
      Stage.stop(buffer)
    end
  end
  local controls = vim.tbl_map(function(gesture)
    return function()
      local count = vim.v.count1
      in_turn(function()
        pen:follow_cursor()
        gesture(count)
      end)
      task.hold_keys(is_idle)
    end
  end, gestures)

  stage = Stage.open(window, controls)
  local group = vim.api.nvim_create_augroup('gridls.draw.' .. buffer, {})
  -- A stroke under the pen is only drawn, and must be in the text before that is written or left.
  vim.api.nvim_create_autocmd({ 'BufWritePre', 'QuitPre' }, {
    group = group,
    buffer = buffer,
    callback = function(event)
      in_turn(function()
        pen:lift()
      end)
      task.hold_keys(is_idle)
      if event.event == 'QuitPre' then
        Stage.stop(buffer)
      end
    end,
  })
  Stage.on_stop(buffer, function()
    is_over = true
    vim.api.nvim_del_augroup_by_id(group)
    stage:close(false)
    panel:close()
    in_turn(function()
      pen:select(false)
    end)
  end)
  pen:follow_cursor()
  stage:show(bar_of(pen, panel))
end

return M
