-- The <Plug> mappings, and the one default key.

local M = {}

local PLUGGED = { 'draw', 'play', 'walk', 'route', 'ruler' }
local DRAW_KEY, DRAW_PLUG = 'grd', '<Plug>(gridls-draw)'

function M.define()
  for _, name in ipairs(PLUGGED) do
    vim.keymap.set('n', ('<Plug>(gridls-%s)'):format(name), ('<Cmd>Grid %s<CR>'):format(name))
  end
end

---@param buffer integer
---@return string
local function meaning_of_draw_key(buffer)
  return vim.api.nvim_buf_call(buffer, function()
    return vim.fn.maparg(DRAW_KEY, 'n')
  end)
end

---@param buffer integer
function M.install(buffer)
  if meaning_of_draw_key(buffer) == '' then
    vim.keymap.set('n', DRAW_KEY, DRAW_PLUG, { buffer = buffer, desc = 'gridls: draw' })
  end
end

---@param buffer integer
function M.remove(buffer)
  if meaning_of_draw_key(buffer) == DRAW_PLUG then
    pcall(vim.keymap.del, 'n', DRAW_KEY, { buffer = buffer })
  end
end

return M
