-- Highlight groups, mixed from the colour scheme's own colours so that tiles look like tiles in any scheme.

local M = {}

---@class gridls.Look
---@field source string The group whose foreground gives the colour.
---@field fill number How much of it fills the cell: 0 is none, 1 is solid.
---@field ink? number How much of it draws the character. The default is all.
---@field tokens? string[] The semantic token modifiers that have this look.

---@type table<string, gridls.Look>
local LOOKS = {
  GridlsWall = { source = 'Comment', fill = 0.4, ink = 0.7, tokens = { 'wall' } },
  GridlsPlatform = { source = 'Function', fill = 0.3, tokens = { 'platform' } },
  GridlsLadder = { source = 'Function', fill = 0, tokens = { 'ladder', 'oneWay' } },
  GridlsHazard = { source = 'DiagnosticError', fill = 0.25, tokens = { 'hazard' } },
  GridlsEnemy = { source = 'DiagnosticError', fill = 0, tokens = { 'enemy' } },
  GridlsStart = { source = 'DiagnosticInfo', fill = 0.35, tokens = { 'start', 'startOnTarget' } },
  GridlsGoal = { source = 'DiagnosticOk', fill = 0.35, tokens = { 'goal', 'target', 'boxOnTarget' } },
  GridlsItem = { source = 'DiagnosticWarn', fill = 0.2, tokens = { 'item', 'box' } },
  GridlsRoute = { source = 'DiagnosticOk', fill = 0.12 },
  GridlsUnreachable = { source = 'DiagnosticError', fill = 0.15, ink = 0.5 },
  GridlsTrail = { source = 'DiagnosticInfo', fill = 0.15 },
  GridlsPlayer = { source = 'DiagnosticInfo', fill = 1, ink = 0 },
  GridlsBump = { source = 'DiagnosticWarn', fill = 1, ink = 0 },
  GridlsWon = { source = 'DiagnosticOk', fill = 1, ink = 0 },
  GridlsLost = { source = 'DiagnosticError', fill = 1, ink = 0 },
}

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
  local source = vim.api.nvim_get_hl(0, { name = look.source, link = false })
  local ground = normal.bg or (vim.o.background == 'dark' and 0x000000 or 0xffffff)
  local colour = source.fg or normal.fg or 0xffffff - ground
  return {
    fg = mix(colour, ground, look.ink or 1),
    bg = look.fill > 0 and mix(colour, ground, look.fill) or nil,
    bold = look.fill == 1,
    ctermfg = source.ctermfg,
    cterm = { reverse = look.fill >= 0.4 },
  }
end

---Each public group is a default link to a mixed one, so a user's or a scheme's definition wins.
function M.define()
  for name, look in pairs(LOOKS) do
    vim.api.nvim_set_hl(0, name .. 'Mixed', attributes(look))
    vim.api.nvim_set_hl(0, name, { link = name .. 'Mixed', default = true })
    for _, modifier in ipairs(look.tokens or {}) do
      vim.api.nvim_set_hl(0, ('@lsp.mod.%s.gridls'):format(modifier), { link = name, default = true })
    end
  end
end

return M
