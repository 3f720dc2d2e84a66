-- The <Plug> mappings, and the keys of a buffer with boards.

local M = {}

local PLUGGED = { 'draw', 'play', 'walk', 'route', 'ruler', 'put' }

---Keys of a level, unless the user has them, and their subcommands. Source code has its own use for them.
local BOARD_KEYS = { [']]'] = 'next-board', ['[['] = 'previous-board' }

---These have a Visual mapping too, for the selected rectangle.
local PLUGGED_WITH_SELECTION = { 'yank', 'cut', 'flip-x', 'flip-y', 'rotate', 'fill', 'border' }
local DRAW_KEY, DRAW_PLUG = 'grd', '<Plug>(gridls-draw)'

function M.define()
  for _, name in ipairs(PLUGGED_WITH_SELECTION) do
    vim.keymap.set({ 'n', 'x' }, ('<Plug>(gridls-%s)'):format(name), (':Grid %s<CR>'):format(name), { silent = true })
  end
  for _, name in pairs(BOARD_KEYS) do
    vim.keymap.set('n', ('<Plug>(gridls-%s)'):format(name), ("<Cmd>execute 'Grid %s' v:count1<CR>"):format(name))
  end
  for _, name in ipairs(PLUGGED) do
    vim.keymap.set('n', ('<Plug>(gridls-%s)'):format(name), ('<Cmd>Grid %s<CR>'):format(name))
  end
end

---@param buffer integer
---@param key string
---@return string
local function meaning_of(buffer, key)
  return vim.api.nvim_buf_call(buffer, function()
    return vim.fn.maparg(key, 'n')
  end)
end

---Neovim's own `gra` takes a block selection for no selection.
local function act_on_selection()
  if vim.fn.mode() ~= vim.keycode('<C-v>') then
    return vim.lsp.buf.code_action()
  end
  local lines = vim.fn.getregionpos(vim.fn.getpos('v'), vim.fn.getpos('.'), { type = vim.fn.mode() })
  local first, last = lines[1][1], lines[#lines][2]
  local range = { start = { first[2], math.max(first[3] - 1, 0) }, ['end'] = { last[2], math.max(last[3] - 1, 0) } }
  vim.lsp.buf.code_action({ range = range })
end

---@param buffer integer
---@return table
local function visual_gra(buffer)
  return vim.api.nvim_buf_call(buffer, function()
    return vim.fn.maparg('gra', 'x', false, true)
  end)
end

---@param buffer integer
function M.install(buffer)
  if visual_gra(buffer).desc == 'vim.lsp.buf.code_action()' then
    vim.keymap.set('x', 'gra', act_on_selection, { buffer = buffer, desc = 'gridls: code actions' })
  end
  if meaning_of(buffer, DRAW_KEY) == '' then
    vim.keymap.set('n', DRAW_KEY, DRAW_PLUG, { buffer = buffer, desc = 'gridls: draw' })
  end
  for key, name in pairs(vim.bo[buffer].filetype == 'gridls' and BOARD_KEYS or {}) do
    if meaning_of(buffer, key) == '' then
      vim.keymap.set('n', key, ('<Plug>(gridls-%s)'):format(name), { buffer = buffer, desc = 'gridls: ' .. name })
    end
  end
end

---@param buffer integer
function M.remove(buffer)
  if visual_gra(buffer).callback == act_on_selection then
    vim.keymap.del('x', 'gra', { buffer = buffer })
  end
  if meaning_of(buffer, DRAW_KEY) == DRAW_PLUG then
    pcall(vim.keymap.del, 'n', DRAW_KEY, { buffer = buffer })
  end
  for key, name in pairs(BOARD_KEYS) do
    if meaning_of(buffer, key) == ('<Plug>(gridls-%s)'):format(name) then
      pcall(vim.keymap.del, 'n', key, { buffer = buffer })
    end
  end
end

return M
