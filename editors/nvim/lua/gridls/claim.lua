-- Which buffers hold boards. The server decides. A level gets the filetype `gridls`; a host, which is source code with
-- boards in it, keeps its own.

local config = require('gridls.config')
local host = require('gridls.host')
local server = require('gridls.server')
local task = require('gridls.task')

local M = {}

local SAMPLE_CHARACTERS = 32768

---What Neovim calls files that it knows little about. Any other must be source code, or under a gridls.toml.
local VAGUE_FILETYPES = { '', 'text', 'conf', 'csv', 'tsv', 'map' }

---@class gridls.Claim
---@field former_filetype? string Set while the plugin, not the name or the user, is why this is a level.
---@field chosen_format? string From "Treat as format".
---@field is_declined? boolean The user set another filetype.
---@field is_host? boolean
---@field is_hinted? boolean The user has been told that gridls.toml does not list it.
---@field is_guessing? boolean A command was used here, so boards of no format count too.

---@class gridls.Detection The server's answer to `detect`.
---@field format? string
---@field host? boolean
---@field guessed? boolean
---@field hint? string It looks like a level that gridls.toml does not list.
---@field hasNumbers? boolean gridls.toml takes numbers from it, so the server must see it as it is typed.

---Called when a buffer becomes a host or stops being one. A level's filetype event does the same job.
---@type fun(buffer: integer)
M.on_host_change = function() end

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
function M.is_host(buffer)
  return vim.api.nvim_buf_is_loaded(buffer) and claims[buffer].is_host == true and not M.is_level(buffer)
end

---@param buffer integer
---@return boolean
function M.has_boards(buffer)
  return M.is_level(buffer) or M.is_host(buffer)
end

---@param buffer integer
---@return boolean
function M.is_config(buffer)
  return vim.api.nvim_buf_is_loaded(buffer)
    and is_file(buffer)
    and vim.fs.basename(vim.api.nvim_buf_get_name(buffer)) == 'gridls.toml'
end

---@async
---@param buffer integer
---@return boolean
local function is_worth_asking(buffer)
  return claims[buffer].former_filetype ~= nil
    or claims[buffer].is_host
    or vim.list_contains(VAGUE_FILETYPES, vim.bo[buffer].filetype)
    or vim.fs.root(buffer, 'gridls.toml') ~= nil
    or (config.options.detect_by_content == true and host.is_source(buffer))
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

---Gives a level its own filetype back, or lets a host go.
---@param buffer integer
function M.release(buffer)
  if M.is_level(buffer) then
    local filetype = claims[buffer].former_filetype or ''
    vim.bo[buffer].filetype = filetype
    claims[buffer] = nil
  elseif claims[buffer].is_host then
    claims[buffer].is_host = nil
    M.on_host_change(buffer)
  end
end

---@param buffer integer
---@param is_host? boolean
local function take(buffer, is_host)
  if M.is_level(buffer) then
    return
  elseif is_host then
    claims[buffer].is_host = true
    M.on_host_change(buffer)
  else
    M.release(buffer)
    claims[buffer].former_filetype = vim.bo[buffer].filetype
    vim.bo[buffer].filetype = 'gridls'
  end
end

---@async
---@param buffer integer
---@return gridls.Detection
function M.take_if_level(buffer)
  local is_source = host.is_source(buffer)
  local text = is_source and host.text(buffer) or not is_source and sample(buffer)
  local answer = text
    and server.ask(buffer, 'detect', {
      text = text,
      languageId = claims[buffer].former_filetype or vim.bo[buffer].filetype,
      guess = is_source and claims[buffer].is_guessing or nil,
    })
  if answer and answer.format and not claims[buffer].is_declined then
    take(buffer, answer.host)
  elseif answer and answer.hasNumbers and not server.is_attached(buffer) then
    host.attach(buffer, server.start())
  elseif answer and answer.hint and not claims[buffer].is_hinted then
    claims[buffer].is_hinted = true
    task.notify(answer.hint .. ' :Grid init adds it.')
  end
  return answer or {}
end

---For a command: in source code, the first one also finds the boards that no format claims.
---@async
---@param buffer integer
---@return boolean is_newly_guessed
function M.take_for_command(buffer)
  if M.is_level(buffer) or (M.is_host(buffer) and claims[buffer].is_guessing) then
    return false
  end
  M.require_file(buffer)
  claims[buffer].is_guessing = true
  return M.take_if_level(buffer).guessed == true
end

---Asks the server about a buffer, and takes or releases it.
---@param buffer integer
function M.review(buffer)
  if
    not vim.api.nvim_buf_is_loaded(buffer)
    or not is_file(buffer)
    or claims[buffer].is_declined
    or M.is_config(buffer)
  then
    return
  elseif claims[buffer].chosen_format then
    take(buffer, claims[buffer].is_host)
    return
  elseif server.has_crashed then
    return
  end
  task.run_quietly(function()
    local is_nothing = is_worth_asking(buffer) and not M.take_if_level(buffer).format
    local claim = claims[buffer]
    if is_nothing and (claim.former_filetype or claim.is_host) and not claim.chosen_format then
      M.release(buffer)
    end
  end)
end

function M.review_all()
  vim.iter(vim.api.nvim_list_bufs()):each(M.review)
end

---A buffer keeps its claim however it is edited, so only other buffers are looked at again.
---@param buffer integer
function M.review_unclaimed(buffer)
  if not M.has_boards(buffer) then
    M.review(buffer)
  end
end

---Source code is sent whole, so it is looked at when it is saved, and not as it is typed.
---@param buffer integer
function M.on_typing(buffer)
  if not host.is_known_source(buffer) then
    M.review_unclaimed(buffer)
  end
end

---Reading a file sets its filetype afresh, which is not the user declining. It also detaches a host.
---@param buffer integer
function M.on_read(buffer)
  claims[buffer].is_declined = nil
  if not M.is_level(buffer) then
    M.review(buffer)
  end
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
  if not format then
    M.review(buffer)
    return
  end
  local found = M.take_if_level(buffer)
  if not (found.format or host.is_known_source(buffer)) then
    take(buffer)
  elseif not found.format then
    claims[buffer].chosen_format = nil
    server.ask(buffer, 'treatAs', { format = vim.NIL })
    task.fail('No board was found in this source file. A board is a list of rows, or a string that spans lines.')
  end
end

return M
