-- `:Grid new`: an empty board in a new file.

local catalogue = require('gridls.commands.catalogue')
local claim = require('gridls.claim')
local editing = require('gridls.editing')
local position = require('gridls.position')
local prompt = require('gridls.commands.prompt')
local server = require('gridls.server')
local task = require('gridls.task')

local M = {}

M.KEYS = { 'width', 'height', 'file' }

---@param buffer integer
---@return boolean
local function is_empty(buffer)
  return vim.api.nvim_buf_line_count(buffer) == 1 and vim.fn.getbufoneline(buffer, 1) == ''
end

---@param path string
---@return boolean
local function is_taken(path)
  local stat = vim.uv.fs_stat(path)
  return (stat ~= nil and (stat.type ~= 'file' or stat.size > 0))
    or vim.iter(vim.api.nvim_list_bufs()):any(function(buffer)
      return vim.api.nvim_buf_get_name(buffer) == path and not is_empty(buffer)
    end)
end

---In a pack, offers another board in place of another file.
---@async
---@param call gridls.Call
---@return boolean has_added
local function add_to_pack(call)
  local at = position.from_mark(call.buffer, call.from)
  local place = #call.words < #M.KEYS
    and not is_empty(call.buffer)
    and server.is_attached(call.buffer)
    and server.ask(call.buffer, 'cell', { position = at })
  local choices = { 'Another board in this file', 'A new file' }
  if not (place and place.isPack) or prompt.choose('New level: ', choices) ~= choices[1] then
    return false
  end
  local size = prompt.gather(
    'New board',
    catalogue.keys({ 'width', 'height' }),
    call.words,
    { width = place.width, height = place.height }
  )
  editing.make(call.buffer, 'gridls.addBoard', vim.tbl_extend('error', size, { board = place.board }))
  return true
end

---@async
---@param call gridls.Call
function M.run(call)
  server.start()
  if add_to_pack(call) then
    return
  end
  local own_name = vim.bo[call.buffer].buftype == '' and vim.api.nvim_buf_get_name(call.buffer) or ''
  local near = own_name ~= '' and vim.uri_from_fname(own_name) or vim.uri_from_fname(vim.fn.getcwd()) .. '/'
  local blank = own_name ~= '' and is_empty(call.buffer) and near or vim.NIL
  local usual = server.ask(call.buffer, 'newLevel', { uri = blank, near = near })
  usual.file = usual.uri and vim.fn.fnamemodify(vim.uri_to_fname(usual.uri), ':.')
  local answers = prompt.gather('New level', catalogue.keys(M.KEYS), call.words, usual)
  local path = vim.fn.fnamemodify(answers.file, ':p')
  if is_taken(path) then
    task.fail(('%s already exists. Choose another name.'):format(answers.file))
  end
  local keys = { width = answers.width, height = answers.height, uri = vim.uri_from_fname(path), near = near }
  local created = server.ask(call.buffer, 'newLevel', keys)

  local buffer = vim.fn.bufadd(vim.fn.fnamemodify(path, ':.'))
  vim.bo[buffer].buflisted = true
  vim.cmd('hide buffer ' .. buffer)
  vim.api.nvim_buf_set_lines(buffer, 0, -1, true, vim.split((created.text:gsub('\n$', '')), '\n'))
  if claim.take_if_level(buffer).format ~= created.format then
    claim.treat_as(buffer, created.format)
  end
end

return M
