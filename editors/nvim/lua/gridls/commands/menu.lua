-- `:Grid` alone. Subcommands that belong together share a line, so that the menu fits a small terminal.

local prompt = require('gridls.commands.prompt')
local subcommands = require('gridls.commands.subcommands')

local M = {}

---@param entry { name: string, title: string }
---@return string
local function label_of(entry)
  return ('%-14s %s'):format(entry.name, entry.title)
end

---@async
---@return gridls.Subcommand
function M.choose()
  local entries, groups = {}, {}
  for _, subcommand in ipairs(subcommands) do
    local name = subcommand.group
    if not name then
      table.insert(entries, subcommand)
    elseif groups[name] then
      table.insert(groups[name].members, subcommand)
    else
      groups[name] = { title = name, members = { subcommand } }
      table.insert(entries, groups[name])
    end
  end
  local entry = prompt.choose('Grid: ', entries, function(candidate)
    return candidate.members and ('%s%s…'):format((' '):rep(15), candidate.title) or label_of(candidate)
  end)
  return entry.members and prompt.choose(entry.title .. ': ', entry.members, label_of) or entry
end

return M
