-- Highlight groups, mixed from the colour scheme's own colours so that tiles look like tiles in any scheme.

local M = {}

---@class gridls.Look
---@field source string|integer The group whose foreground gives the colour, or the colour itself.
---@field fill number How much of it fills the cell: 0 is none, 1 is solid. A trace hides the colour under it.
---@field ink? number How much of it draws the character. The default is all.
---@field roles? string[] The roles that have this look.

---@type table<string, gridls.Look>
local LOOKS = {
  GridlsWall = { source = 'Comment', fill = 0.4, ink = 0.7, roles = { 'wall' } },
  GridlsPlatform = { source = 'Function', fill = 0.3, roles = { 'platform' } },
  GridlsLadder = { source = 'Function', fill = 0, roles = { 'ladder', 'one-way' } },
  GridlsHazard = { source = 'DiagnosticError', fill = 0.25, roles = { 'hazard' } },
  GridlsEnemy = { source = 'DiagnosticError', fill = 0, roles = { 'enemy' } },
  GridlsStart = { source = 'DiagnosticInfo', fill = 0.35, roles = { 'start', 'start-on-target' } },
  GridlsGoal = { source = 'DiagnosticOk', fill = 0.35, roles = { 'goal', 'target', 'box-on-target' } },
  GridlsItem = { source = 'DiagnosticWarn', fill = 0.2, roles = { 'item', 'box' } },
  GridlsFloor = { source = 'Normal', fill = 0.001 },
  GridlsOpen = { source = 'Comment', fill = 0.001, ink = 0.6 },
  GridlsRoute = { source = 'DiagnosticOk', fill = 0.12 },
  GridlsUnreachable = { source = 'DiagnosticError', fill = 0.15, ink = 0.5 },
  GridlsTrail = { source = 'DiagnosticInfo', fill = 0.15 },
  GridlsPlayer = { source = 'DiagnosticInfo', fill = 1, ink = 0 },
  GridlsBump = { source = 'DiagnosticWarn', fill = 1, ink = 0 },
  GridlsWon = { source = 'DiagnosticOk', fill = 1, ink = 0 },
  GridlsLost = { source = 'DiagnosticError', fill = 1, ink = 0 },
}

local LEGEND_FILL, LEGEND_INK = 0.35, 0.45

---@type table<string, string>
local GROUPS_BY_ROLE = {}
for name, look in pairs(LOOKS) do
  for _, role in ipairs(look.roles or {}) do
    GROUPS_BY_ROLE[role] = name
  end
end

---The groups made so far for the colours of legends.
---@type table<string, gridls.Look>
local legend_looks = {}

---@param colour integer
---@param ground integer
---@param share number
---@return integer
local function mix(colour, ground, share)
  local mixed = 0
  for _, place in ipairs({ 0x10000, 0x100, 1 }) do
    local top, bottom = math.floor(colour / place) % 256, math.floor(ground / place) % 256
    mixed = mixed + math.floor(top * share + bottom * (1 - share) + 0.5) * place
  end
  return mixed
end

---@param look gridls.Look
---@return vim.api.keyset.highlight
local function attributes(look)
  local normal = vim.api.nvim_get_hl(0, { name = 'Normal', link = false })
  local source = type(look.source) == 'string'
      and vim.api.nvim_get_hl(0, {
        name = look.source --[[@as string]],
        link = false,
      })
    or {}
  local ground = normal.bg or (vim.o.background == 'dark' and 0x000000 or 0xffffff)
  local text = normal.fg or (0xffffff - ground)
  local colour = tonumber(look.source) or source.fg or text
  -- A legend's colour was not chosen for this background, so its character leans towards the text's.
  local ink = type(look.source) == 'number' and mix(colour, text, LEGEND_INK) or colour
  return {
    fg = mix(ink, ground, look.ink or 1),
    bg = look.fill > 0 and mix(colour, ground, look.fill) or nil,
    bold = look.fill == 1,
    ctermfg = source.ctermfg,
    cterm = { reverse = look.fill >= 0.4 },
  }
end

---Each public group is a default link to a mixed one, so a user's or a scheme's definition wins.
function M.define()
  vim.api.nvim_set_hl(0, 'GridlsRuler', { link = 'LineNr', default = true })
  for name, look in pairs(LOOKS) do
    vim.api.nvim_set_hl(0, name .. 'Mixed', attributes(look))
    vim.api.nvim_set_hl(0, name, { link = name .. 'Mixed', default = true })
  end
  for name, look in pairs(legend_looks) do
    vim.api.nvim_set_hl(0, name, attributes(look))
  end
end

---The role's group, unless the tile has a colour of its own or the role has no group.
---@param tile { role: string, color: string, own?: boolean }
---@return string
function M.of_tile(tile)
  if GROUPS_BY_ROLE[tile.role] and not tile.own then
    return GROUPS_BY_ROLE[tile.role]
  end
  local name = 'GridlsColour' .. tile.color:sub(2)
  if not legend_looks[name] then
    legend_looks[name] = { source = tonumber(tile.color:sub(2), 16), fill = LEGEND_FILL }
    vim.api.nvim_set_hl(0, name, attributes(legend_looks[name]))
  end
  return name
end

return M
