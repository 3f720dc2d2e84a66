-- Runs inside the editor under test. It stands in for a notification plugin and a picker, and reads the screen.

local M = { notifications = {} }

function vim.notify(message)
  table.insert(M.notifications, message)
end

function vim.ui.select(items, options, on_choice)
  M.menu = { items = items, labels = vim.tbl_map(options.format_item or tostring, items), on_choice = on_choice }
end

function M.choose(text)
  local menu = M.menu
  for index, label in ipairs(menu and menu.labels or {}) do
    if label:find(text) then
      M.menu = nil
      vim.schedule(function()
        menu.on_choice(menu.items[index], index)
      end)
      return true
    end
  end
  return false
end

function M.screen()
  vim.cmd.redraw()
  local lines = {}
  for row = 1, vim.o.lines do
    local cells = {}
    for column = 1, vim.o.columns do
      cells[column] = vim.fn.screenstring(row, column)
    end
    lines[row] = table.concat(cells):gsub('%s+$', '')
  end
  return table.concat(lines, '\n')
end

--- What is drawn where the floating window is.
function M.floating_text()
  local window = vim.iter(vim.api.nvim_list_wins()):find(function(id)
    return vim.api.nvim_win_get_config(id).relative ~= ''
  end)
  local lines = vim.split(M.screen(), '\n')
  local top = vim.fn.win_screenpos(window)[1]
  return table.concat(lines, '\n', top, top + vim.api.nvim_win_get_height(window) - 1)
end

function M.diagnostics()
  return vim.tbl_map(function(diagnostic)
    return diagnostic.code
  end, vim.diagnostic.get(0))
end

--- The text under each extmark that has this highlight.
function M.marked(highlight)
  local texts = {}
  for _, mark in ipairs(vim.api.nvim_buf_get_extmarks(0, -1, 0, -1, { details = true })) do
    local row, column, details = mark[2], mark[3], mark[4]
    if details.hl_group == highlight then
      table.insert(texts, vim.api.nvim_buf_get_text(0, row, column, details.end_row, details.end_col, {})[1])
    end
  end
  return texts
end

function M.is_idle()
  local client = vim.lsp.get_clients({ name = 'gridls' })[1]
  return client ~= nil and next(client.requests) == nil
end

--- How many of each request the server has answered.
M.answered = {}
vim.api.nvim_create_autocmd('LspRequest', {
  callback = function(event)
    local request = event.data.request
    if request.type == 'complete' then
      M.answered[request.method] = (M.answered[request.method] or 0) + 1
    end
  end,
})

return M
