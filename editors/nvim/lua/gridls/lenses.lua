-- Keeps the code lens over each board on screen and up to date.

local claim = require('gridls.claim')
local config = require('gridls.config')
local server = require('gridls.server')

local M = {}

---Neovim 0.12 keeps lenses fresh itself; 0.11 must be told each time.
---@param buffer integer
function M.refresh(buffer)
  if not (config.options.code_lens and claim.is_level(buffer) and server.client()) then
    return
  elseif vim.lsp.codelens.enable then
    vim.lsp.codelens.enable(true, { bufnr = buffer })
  else
    ---@diagnostic disable-next-line: deprecated
    vim.lsp.codelens.refresh({ bufnr = buffer })
  end
end

---A lens above line 1 starts out scrolled off the top, which Neovim mends in the current window only.
---@param buffer integer
function M.reveal(buffer)
  if not (config.options.code_lens and claim.is_level(buffer)) then
    return
  end
  -- Drawing is what places the lens.
  vim.cmd.redraw()
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    vim.api.nvim_win_call(window, function()
      local lines_above = vim.api.nvim_win_text_height(window, { start_row = 0, end_row = 0 }).fill
      if vim.fn.line('w0') == 1 and lines_above > 0 then
        vim.fn.winrestview({ topfill = lines_above })
      end
    end)
  end
end

return M
