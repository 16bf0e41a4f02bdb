local common = require("./common.lua")

local Title = {}

local HANDLERS = {
  ["click Continue"] = function() common.enter(storage.get("game")) end,
  ["click New game"] = function() common.enter({ level = 1, coins = 0, seconds = 0, taken = {} }) end,
  ["click Open settings"] = function() world.send("open settings") end,
  ["click Quit"] = function() world.quit() end,
}

function Title:on_create()
  common.show("Continue", storage.get("game") ~= nil)
  local best = storage.get("best")
  if best then world.find("Best").UiLabel = { text = "best", values = { count = best } } end
end

function Title:on_events(events)
  common.handle_ui(self, HANDLERS, events)
end

return Title
