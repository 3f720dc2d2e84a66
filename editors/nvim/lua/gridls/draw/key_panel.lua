-- The keys and tiles of draw mode. What does not fit in the bar goes into a few lines below the window.

---@class gridls.KeyPanel
---@field private above integer The window that it belongs to.
---@field private window? integer
local KeyPanel = {}
KeyPanel.__index = KeyPanel

local GAP = '  '
local MOST_LINES = 4

---@param window integer
---@return gridls.KeyPanel
function KeyPanel.new(window)
  return setmetatable({ above = window }, KeyPanel)
end

---Fills lines with whole items.
---@param items string[]
---@param first_room integer
---@param room integer
---@return string[]
local function flowed(items, first_room, room)
  local lines = { '' }
  for _, item in ipairs(items) do
    local longer = lines[#lines] == '' and item or lines[#lines] .. GAP .. item
    if vim.fn.strdisplaywidth(longer) <= (#lines == 1 and first_room or room) then
      lines[#lines] = longer
    else
      table.insert(lines, item)
    end
  end
  return lines
end

---@param items string[]
---@param taken integer The columns of the bar that are not free.
---@return string for_the_bar
function KeyPanel:show(items, taken)
  local width = vim.api.nvim_win_get_width(self.above)
  local lines = flowed(vim.tbl_map(vim.fn.strtrans, items), width - taken, width - 1)
  local rest = vim.list_slice(lines, 2, MOST_LINES + 1)
  if #rest > 0 and not (self.window and vim.api.nvim_win_is_valid(self.window)) then
    local buffer = vim.api.nvim_create_buf(false, true)
    vim.bo[buffer].bufhidden = 'wipe'
    local place = { split = 'below', win = self.above, height = #rest, style = 'minimal', noautocmd = true }
    local is_open, window = pcall(vim.api.nvim_open_win, buffer, false, place)
    -- A very low window has no room for it.
    self.window = is_open and window or nil
    for name, value in pairs(is_open and { winbar = '', statusline = ' ', winfixheight = true, wrap = false } or {}) do
      vim.wo[window][name] = value
    end
  end
  if self.window and vim.api.nvim_win_is_valid(self.window) then
    vim.api.nvim_buf_set_lines(vim.api.nvim_win_get_buf(self.window), 0, -1, true, rest)
    vim.api.nvim_win_set_height(self.window, math.max(#rest, 1))
  end
  return lines[1]
end

function KeyPanel:close()
  if self.window then
    -- It may be the last window by now, or gone.
    pcall(vim.api.nvim_win_close, self.window, true)
  end
end

return KeyPanel
