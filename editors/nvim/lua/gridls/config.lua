-- The options of `setup()`.

local M = {}

---@class gridls.Options
---@field server? string Path of the `gridls` program.
---@field detect_by_content? boolean Whether content alone may make a file a level.
---@field code_lens? boolean Show the size and verdict over each board.
---@field messages? boolean Show each diagnostic beside its row as you type.
---@field row_numbers? boolean Show `y` at the end of each row.
---@field ruler? boolean Show `x` above each board.
---@field statusline? boolean Add the cell to the status line, unless you have set your own.
---@field speed? number Steps a second at which playback starts.
---@field log_level? 'off'|'error'|'warn'|'info'|'debug' How much the server writes to the log.

---@type gridls.Options
local DEFAULTS = {
  detect_by_content = true,
  code_lens = true,
  messages = true,
  row_numbers = true,
  ruler = true,
  statusline = true,
  speed = 8,
  log_level = 'warn',
}

local LOG_LEVELS = { 'off', 'error', 'warn', 'info', 'debug' }

---@type table<string, string>
local TYPES = vim.tbl_extend('error', { server = 'string' }, vim.tbl_map(type, DEFAULTS))

---@type gridls.Options
M.options = DEFAULTS
M.is_set_up = false

---@param message string
---@param ... any
local function reject(message, ...)
  error('gridls.setup(): ' .. message:format(...), 0)
end

---@param options gridls.Options
function M.set(options)
  if type(options) ~= 'table' then
    reject('the options must be a table, not a %s.', type(options))
  end
  for name, value in pairs(options) do
    if not TYPES[name] then
      local names = vim.tbl_keys(TYPES)
      table.sort(names)
      reject('there is no option "%s". The options are %s.', name, table.concat(names, ', '))
    elseif type(value) ~= TYPES[name] then
      reject('"%s" must be a %s, not a %s.', name, TYPES[name], type(value))
    end
  end
  if options.speed and options.speed <= 0 then
    reject('"speed" must be above 0, not %s.', options.speed)
  end
  if options.log_level and not vim.list_contains(LOG_LEVELS, options.log_level) then
    reject('"log_level" must be one of %s, not "%s".', table.concat(LOG_LEVELS, ', '), options.log_level)
  end
  M.options = vim.tbl_extend('force', DEFAULTS, options)
  M.is_set_up = true
end

return M
