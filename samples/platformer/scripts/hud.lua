-- Hearts, the level's name, and the dialogs. Its entity has RealTime, so it runs through a pause.
local common = require("./common.lua")

local Hud = {}

local NAMES = { "The meadow", "The cavern" }

local function pause(paused)
  world.pause(paused)
  common.show("Pause", paused)
end

local function to_title()
  world.pause(false)
  world.change_scene("scenes/main.scene")
end

local HANDLERS = {
  ["click Resume"] = function() pause(false) end,
  ["cancel Pause"] = function() pause(false) end,
  ["click Open settings"] = function() world.send("open settings") end,
  ["click Leave"] = to_title,
  ["click Give up"] = to_title,
  ["click Finish"] = to_title,
  ["click Retry"] = function()
    local level = world.find("Level").Script.state.level
    common.enter(storage.get("game") or { level = level, coins = 0, seconds = 0, taken = {} })
  end,
}

local function announce(text)
  local banner = world.find("Banner")
  banner.UiLabel.text, banner.UiWidget.opacity = text, 1
  tween.stop(banner)
  tween.start(banner, "UiWidget.opacity", 0, 0.6, { delay = 1.4 })
end

function Hud:on_create()
  announce(NAMES[world.find("Level").Script.state.level])
  tween.start(world.find("Curtain"), "UiWidget.opacity", 0, 0.5, { from = 1 })
end

function Hud:fixed_update()
  local level = world.find("Level").Script.state
  for index, heart in ipairs(world.find("Hearts").children) do
    heart.UiImage.region = vec4(index <= level.hearts and 3 or 19, 36, 9, 8)
  end
  if input.pressed("pause") and level.phase == "play" then pause(not world.paused()) end
end

function Hud:on_events(events)
  for _, event in ipairs(events) do
    local message, level = event.type == "Message" and event.name, world.find("Level").Script.state
    if message == "coin" then
      tween.start(world.find("Purse"), "UiWidget.scale", 1, 0.25, { from = 1.25, ease = "out" })
    elseif message == "checkpoint" then
      announce("Saved")
    elseif message == "door" and level.phase == "leaving" then
      tween.start(world.find("Curtain"), "UiWidget.opacity", 1, 0.7)
    elseif message == "lost" then
      common.show("Lost", true)
    elseif message == "won" then
      world.find("Result").UiLabel.values = { count = level.coins, seconds = level.seconds }
      common.show("Won", true)
    end
  end
  common.handle_ui(self, HANDLERS, events)
end

return Hud
