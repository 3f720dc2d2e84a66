-- `:Grid init`: runs `gridls init`, shows the first level, asks what is unknown, and gives the verdict.
local claim = require('gridls.claim')
local legend = require('gridls.commands.legend')
local level = require('gridls.level')
local position = require('gridls.position')
local program = require('gridls.commands.program')
local server = require('gridls.server')
local task = require('gridls.task')

local M = {}

local TALLEST_REPORT = 8

---@param lines string[]
local function show_report(lines)
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_lines(buffer, 0, -1, true, vim.tbl_map(vim.fn.strtrans, lines))
  vim.bo[buffer].modifiable, vim.bo[buffer].bufhidden = false, 'wipe'
  vim.keymap.set('n', 'q', '<Cmd>close<CR>', { buffer = buffer, nowait = true })
  vim.api.nvim_open_win(buffer, false, { split = 'below', win = -1, height = math.min(#lines + 1, TALLEST_REPORT) })
end

---@async
---@param path string
---@param line integer
local function show_level(path, line)
  vim.cmd('drop ' .. vim.fn.fnameescape(vim.fn.fnamemodify(path, ':.')))
  vim.fn.cursor(line, 1)
  local buffer = vim.api.nvim_get_current_buf()
  if not claim.take_if_level(buffer).format then
    return
  end
  level.attach(buffer)
  -- This request has the server read the new gridls.toml at once.
  server.ask(buffer, 'question')
  local board = server.ask(buffer, 'cell', { position = position.from_mark(buffer, { line, 0 }) }).board
  vim.cmd.redraw()
  legend.ask_open_questions(buffer, board)
  local findings = server.ask(buffer, 'findings', { board = board })
  vim.cmd.redraw()
  if findings and findings.verdict.text ~= '' then
    task.notify(('This level: %s. :Grid boards lists them all.'):format(findings.verdict.text:gsub('%.$', '')))
  end
end

---@async
---@param call gridls.Call
function M.run(call)
  if vim.bo[call.buffer].modified then
    task.fail('gridls init reads the saved files. Write this one first.')
  end
  local result, folder = program.run(call.buffer, { 'init', '--update', '--output-format', 'json' })
  local outcome = server.without_nulls(vim.json.decode(result.stdout))
  show_report(vim.list_extend({ outcome.message }, outcome.summary))
  claim.review_all()
  if outcome.firstLevel then
    show_level(vim.fs.joinpath(folder, outcome.firstLevel.path), outcome.firstLevel.line)
  end
end

return M
