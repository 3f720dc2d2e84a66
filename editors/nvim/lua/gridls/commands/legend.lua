-- Asks what a tile is, and writes the answer into gridls.toml.
local prompt = require('gridls.commands.prompt')
local server = require('gridls.server')
local task = require('gridls.task')

local M = {}

---@class gridls.Choice
---@field name string
---@field meaning string
---@field answer? table

---@class gridls.Question
---@field text string
---@field choices gridls.Choice[]

---@type gridls.Choice
local SKIP = { name = 'skip', meaning = 'leave it open' }

---@async
---@param buffer integer
---@param board integer
---@param answer table
local function write(buffer, board, answer)
  local config = vim.uri_to_bufnr(server.ask(buffer, 'cell', { board = board }).config)
  vim.fn.bufload(config)
  vim.cmd('silent checktime ' .. config)
  local was_modified, changedtick = vim.bo[config].modified, vim.b[config].changedtick
  local text = table.concat(vim.api.nvim_buf_get_lines(config, 0, -1, true), '\n')
  local edits = server.ask(buffer, 'answer', { board = board, text = text, answer = answer })
  if vim.b[config].changedtick ~= changedtick then
    task.fail('gridls.toml has changed in the meantime. Try again.')
  end
  vim.lsp.util.apply_text_edits(edits, config, server.start().offset_encoding)
  if was_modified then
    -- What the user has typed there is theirs to write.
    task.notify('Write gridls.toml, and the change takes effect.')
    return
  end
  vim.api.nvim_buf_call(config, function()
    vim.cmd('silent write')
  end)
end

---@async
---@param buffer integer
---@param board integer
---@param question gridls.Question
local function ask(buffer, board, question)
  ---@param choice gridls.Choice
  ---@return string
  local function describe(choice)
    return ('%s – %s'):format(choice.name, choice.meaning)
  end
  local choice = prompt.choose(question.text, vim.list_extend(question.choices, { SKIP }), describe)
  if choice.answer then
    write(buffer, board, choice.answer)
  end
end

---@async
---@param buffer integer
---@param tile { board: integer, value: string }
function M.choose_role(buffer, tile)
  ask(buffer, tile.board, server.ask(buffer, 'question', tile) or task.fail())
end

---Asks about all that is not known of a board's format.
---@async
---@param buffer integer
---@param board integer
function M.ask_open_questions(buffer, board)
  local asked = {}
  while true do
    local question = server.ask(buffer, 'question', { board = board, asked = asked })
    if not question then
      return
    end
    ask(buffer, board, question)
    table.insert(asked, question.text)
  end
end

return M
