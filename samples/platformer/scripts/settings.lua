-- The settings dialog. The engine obeys and remembers each setting, so this only passes them on.
local common = require("./common.lua")

local Settings = {}

local SIZES = { vec2(0, 0), vec2(1280, 720), vec2(1600, 900), vec2(1920, 1080) }
local ACTIONS = { "left", "right", "jump" }

local function rebind(action)
  return function() input.rebind(action) end
end

local function close()
  common.show("Settings", false)
end

local HANDLERS = {
  ["change Music volume"] = function(_, event) audio.set_volume("music", event.value) end,
  ["change Effects volume"] = function(_, event) audio.set_volume("effects", event.value) end,
  ["change Full screen"] = function(_, event) settings.set("fullscreen", event.value) end,
  ["change Vsync"] = function(_, event) settings.set("vsync", event.value) end,
  ["change Resolution"] = function(_, event) settings.set("resolution", SIZES[event.value + 1]) end,
  ["change Language"] = function(_, event)
    settings.set("language", settings.get("languages")[event.value + 1].code)
  end,
  ["click Bind left"] = rebind("left"),
  ["click Bind right"] = rebind("right"),
  ["click Bind jump"] = rebind("jump"),
  ["click Reset controls"] = function() input.reset_bindings() end,
  ["click Done"] = close,
  ["cancel Settings"] = close,
}

local function open()
  world.find("Music volume").UiSlider.value = audio.volume("music")
  world.find("Effects volume").UiSlider.value = audio.volume("effects")
  world.find("Full screen").UiToggle.value = settings.get("fullscreen")
  world.find("Vsync").UiToggle.value = settings.get("vsync")
  for index, size in ipairs(SIZES) do
    if size == settings.get("resolution") then world.find("Resolution").UiDropDown.value = index - 1 end
  end
  local names, chosen = {}, 0
  for index, language in ipairs(settings.get("languages")) do
    names[index] = language.name
    if language.code == settings.get("language") then chosen = index - 1 end
  end
  world.find("Language").UiDropDown = { items = names, value = chosen }
  common.show("Settings", true)
end

--- "key:left_shift" becomes "Left shift". It names the first key, or with a gamepad, the first button.
local function control_name(action)
  local wanted, controls = input.has_gamepad() and "^pad:" or "^key:", input.bindings(action)
  local found = controls[1]
  for index = #controls, 1, -1 do
    if controls[index]:find(wanted) then found = controls[index] end
  end
  return (found:gsub("^%a+:", ""):gsub("_", " "):gsub("^%l", string.upper))
end

function Settings:fixed_update()
  if not world.find("Settings").UiWidget.visible then return end
  for _, action in ipairs(ACTIONS) do
    local waits = input.rebinding() == action
    local button, text = world.find("Bind " .. action).UiButton, waits and "Press a key" or control_name(action)
    if button.text ~= text then
      button.text = text
      log.debug(action .. ": " .. text)
    end
  end
end

function Settings:on_events(events)
  for _, event in ipairs(events) do
    if event.type == "Message" and event.name == "open settings" then open() end
  end
  common.handle_ui(self, HANDLERS, events)
end

return Settings
