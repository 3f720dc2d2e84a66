-- A game over a buffer, from start to quit: a scene, on a stage, moved by a driver.

local Canvas = require('gridls.play.canvas')
local Scene = require('gridls.play.scene')
local Stage = require('gridls.play.stage')
local arcade = require('gridls.play.arcade')
local live = require('gridls.play.live')
local replay = require('gridls.play.replay')
local route = require('gridls.play.route')
local server = require('gridls.server')

local M = {}

local LAYER = { namespace = vim.api.nvim_create_namespace('gridls.playback'), priority = vim.hl.priorities.user + 1 }

---@class gridls.Driver
---@field help string
---@field controls table<string, function> By key.
---@field badge fun(): string
---@field start fun()
---@field stop fun()

---@param scene gridls.Scene
---@return string
local function message_of(scene)
  local step = scene:step() or {}
  local news = (scene:is_stuck() and 'This game can no longer be won.')
    or step.message
    or (scene:is_at_end() and scene.game.outcome ~= 'unfinished' and scene.game.message)
    or step.move
    or ''
  return table.concat({ news, scene:holding() }, ' · ')
end

---@async
---@param buffer integer
---@param keys table They pick the board.
---@param ask async fun(): gridls.Game
---@param new_driver fun(scene: gridls.Scene, show: fun(count: integer)): gridls.Driver
local function begin(buffer, keys, ask, new_driver)
  local scene = Scene.new(Canvas.open(buffer, keys, LAYER))
  scene:load(ask())
  Stage.stop(buffer)
  local window = Stage.window_of(buffer)
  if not window then
    return
  end
  route.hide(buffer)

  local driver, stage, is_over
  driver = new_driver(scene, function(count)
    if not (is_over or scene.canvas:is_stale()) then
      scene:show(count)
      local bar =
        { badge = driver.badge(), highlight = scene:highlight(), message = message_of(scene), help = driver.help }
      stage:show(bar, scene.canvas:span(scene:player()))
    end
  end)
  local function quit()
    Stage.stop(buffer)
  end
  stage = Stage.open(window, vim.tbl_extend('error', driver.controls, { q = quit, ['<Esc>'] = quit }))

  -- An edit ends the game, which was played on the old text.
  local is_edited = false
  local watcher = vim.api.nvim_create_autocmd({ 'TextChanged', 'InsertEnter', 'BufWritePost' }, {
    buffer = buffer,
    callback = function(event)
      is_edited = event.event == 'InsertEnter' or scene.canvas:is_stale()
      if is_edited then
        quit()
      end
    end,
  })
  Stage.on_stop(buffer, function()
    is_over = true
    vim.api.nvim_del_autocmd(watcher)
    driver.stop()
    scene.canvas:clear()
    stage:close(not is_edited)
  end)
  driver.start()
end

---Animates `keys.moves`, or the solution.
---@async
---@param buffer integer
---@param keys { board?: integer, position?: lsp.Position, moves?: string }
function M.watch(buffer, keys)
  begin(buffer, keys, function()
    return server.execute(buffer, 'gridls.playback', keys)
  end, replay.new)
end

---Lets the user play.
---@async
---@param buffer integer
---@param position lsp.Position Picks the board.
---@param from? gridls.Point In place of the board's start.
function M.walk(buffer, position, from)
  local keys = { position = position, from = from }
  begin(buffer, keys, function()
    return server.ask(buffer, 'startGame', keys)
  end, function(scene, show)
    return (scene.game.physics and arcade or live).new(scene, show, keys)
  end)
end

return M
