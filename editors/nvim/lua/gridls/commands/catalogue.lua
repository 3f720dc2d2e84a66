-- The server's list of its edits, from which their subcommands and prompts are made.

local server = require('gridls.server')

local M = {}

---@class gridls.Key Something to ask the user for.
---@field name string
---@field kind 'number'|'text'|'choice'
---@field prompt string
---@field choices string[]
---@field completion? string As for `input()`.

---@class gridls.Entry
---@field command string
---@field name string
---@field title string
---@field group? string
---@field keys gridls.Key[]
---@field takesRegion? boolean

---The keys that no edit has.
---@type gridls.Key[]
local OWN_KEYS = {
  { name = 'file', kind = 'text', prompt = 'its name', choices = {}, completion = 'file' },
  { name = 'language', kind = 'choice', prompt = 'to paste into', choices = { 'java', 'python', 'c', 'json' } },
}

---@async
---@return gridls.Entry[]
function M.edits()
  return server.request(vim.api.nvim_get_current_buf(), 'gridls/internal/catalogue', vim.empty_dict()).edits
end

---@async
---@param command string
---@return gridls.Entry?
function M.entry(command)
  return vim.iter(M.edits()):find(function(entry)
    return entry.command == command
  end)
end

---@async
---@param names string[]
---@return gridls.Key[]
function M.keys(names)
  local by_name = {}
  for _, entry in ipairs(vim.list_extend({ { keys = OWN_KEYS } }, M.edits())) do
    for _, key in ipairs(entry.keys) do
      by_name[key.name] = by_name[key.name] or key
    end
  end
  return vim.tbl_map(function(name)
    return by_name[name]
  end, names)
end

return M
