-- `:Grid` alone. Subcommands that belong together share a line, so that the menu fits a small terminal.

local prompt = require('gridls.commands.prompt')
local subcommands = require('gridls.commands.subcommands')

local M = {}

local MOST_NAMED = 3

---@param entry { name: string, title: string }
---@return string
local function label_of(entry)
  return ('%-14s %s'):format(entry.name, entry.title)
end

---@async
---@return gridls.Subcommand
function M.choose()
  local entries, groups = {}, {}
  for _, subcommand in ipairs(subcommands.all()) do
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
    if not candidate.members then
      return label_of(candidate)
    end
    local names = vim.iter(candidate.members):take(MOST_NAMED):map(function(member)
      return member.name
    end)
    return label_of({ name = candidate.title .. '…', title = names:join(', ') .. ', …' })
  end)
  return entry.members and prompt.choose(entry.title .. ': ', entry.members, label_of) or entry
end

return M
