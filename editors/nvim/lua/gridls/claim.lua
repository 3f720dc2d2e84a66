-- Which buffers are levels. The server decides; a buffer that it recognises gets the filetype `gridls`.

local server = require('gridls.server')
local task = require('gridls.task')

local M = {}

local SAMPLE_CHARACTERS = 32768

---What Neovim calls files that it knows little about. Any other is asked about only under a gridls.toml.
local VAGUE_FILETYPES = { '', 'text', 'conf', 'csv', 'tsv', 'map' }

---@class gridls.Claim
---@field former_filetype? string Set while the plugin, not the name or the user, is why this is a level.
---@field chosen_format? string From "Treat as format".
---@field is_declined? boolean The user set another filetype.

---@type table<integer, gridls.Claim>
local claims = vim.defaulttable(function()
  return {}
end)

---@param buffer integer
---@return boolean
local function is_file(buffer)
  return vim.bo[buffer].buftype == '' and vim.api.nvim_buf_get_name(buffer) ~= ''
end

---@param buffer integer
---@return boolean
function M.is_level(buffer)
  return vim.api.nvim_buf_is_loaded(buffer) and vim.bo[buffer].filetype == 'gridls'
end

---@param buffer integer
---@return boolean
local function is_worth_asking(buffer)
  if not is_file(buffer) or claims[buffer].is_declined then
    return false
  end
  return claims[buffer].former_filetype ~= nil
    or vim.list_contains(VAGUE_FILETYPES, vim.bo[buffer].filetype)
    or vim.fs.root(buffer, 'gridls.toml') ~= nil
end

---@param buffer integer
---@return string
local function sample(buffer)
  -- Four bytes hold any character.
  local lines, bytes = {}, 0
  for row = 1, vim.api.nvim_buf_line_count(buffer) do
    lines[row] = vim.api.nvim_buf_get_lines(buffer, row - 1, row, true)[1]:sub(1, SAMPLE_CHARACTERS * 4)
    bytes = bytes + #lines[row] + 1
    if bytes > SAMPLE_CHARACTERS * 4 then
      break
    end
  end
  local text = table.concat(lines, '\n') .. '\n'
  return text:sub(1, vim.str_byteindex(text, 'utf-32', SAMPLE_CHARACTERS, false))
end

---@param buffer integer
local function take(buffer)
  if not M.is_level(buffer) then
    claims[buffer].former_filetype = vim.bo[buffer].filetype
    vim.bo[buffer].filetype = 'gridls'
  end
end

---Gives a buffer its own filetype back.
---@param buffer integer
function M.release(buffer)
  if M.is_level(buffer) then
    local filetype = claims[buffer].former_filetype or ''
    vim.bo[buffer].filetype = filetype
    claims[buffer] = nil
  end
end

---@async
---@param buffer integer
---@return string? format
function M.take_if_level(buffer)
  local own_filetype = claims[buffer].former_filetype or vim.bo[buffer].filetype
  local answer = server.ask(buffer, 'detect', { text = sample(buffer), languageId = own_filetype })
  local format = answer and answer.format
  if format and not claims[buffer].is_declined then
    take(buffer)
  end
  return format
end

---Asks the server about a buffer, and takes or releases it.
---@param buffer integer
function M.review(buffer)
  if not vim.api.nvim_buf_is_loaded(buffer) or not is_worth_asking(buffer) then
    return
  elseif claims[buffer].chosen_format then
    take(buffer)
    return
  elseif server.has_crashed then
    return
  end
  task.run_quietly(function()
    if not M.take_if_level(buffer) and claims[buffer].former_filetype and not claims[buffer].chosen_format then
      M.release(buffer)
    end
  end)
end

function M.review_all()
  vim.iter(vim.api.nvim_list_bufs()):each(M.review)
end

---A level stays one however it is edited, so only other buffers are looked at again.
---@param buffer integer
function M.review_unclaimed(buffer)
  if not M.is_level(buffer) then
    M.review(buffer)
  end
end

---Reading a file sets its filetype afresh, which is not the user declining.
---@param buffer integer
function M.on_read(buffer)
  claims[buffer].is_declined = nil
  M.review_unclaimed(buffer)
end

---@param buffer integer
function M.decline(buffer)
  claims[buffer].former_filetype = nil
  claims[buffer].is_declined = true
end

---@param buffer integer
function M.forget(buffer)
  claims[buffer] = nil
end

---@param buffer integer
---@return string?
function M.chosen_format(buffer)
  return claims[buffer].chosen_format
end

---@param buffer integer
function M.require_file(buffer)
  if not is_file(buffer) then
    task.fail('gridls works on named files. Give this buffer a name first, with :file or :write.')
  end
end

---@async
---@param buffer integer
---@param format? string nil hands the choice back to detection.
function M.treat_as(buffer, format)
  server.ask(buffer, 'treatAs', { format = format or vim.NIL })
  claims[buffer].chosen_format = format
  claims[buffer].is_declined = nil
  M.review(buffer)
end

return M
