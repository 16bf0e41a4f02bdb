-- A widget's script hears of every widget inside it.
local Screen = {}

local COLOURS = {
  Amber = vec4(1, 0.5, 0.08, 1), Rose = vec4(1, 0.15, 0.3, 1), Violet = vec4(0.45, 0.2, 1, 1),
  Sky = vec4(0.15, 0.5, 1, 1), Teal = vec4(0.05, 0.8, 0.65, 1), Lime = vec4(0.45, 1, 0.1, 1),
  Snow = vec4(1, 1, 1, 1), Ember = vec4(1, 0.15, 0.02, 1),
}

local function tint(name)
  local lamp, colour = world.find("Lamp"), COLOURS[name]
  tween.start(lamp, "MeshRenderer.color", colour, 0.3)
  tween.start(lamp, "MeshRenderer.emissive", vec3(colour.x, colour.y, colour.z) * 0.3, 0.3)
  tween.start(lamp, "PointLight.color", colour, 0.3)
end

local function ask(shown)
  world.find("Confirm").UiWidget.visible = shown
end

local HANDLERS = {
  ["click Bounce"] = function() world.send("bounce", nil, world.find("Lamp")) end,
  ["click Reset"] = function() ask(true) end,
  ["click Keep"] = function() ask(false) end,
  ["cancel Confirm"] = function() ask(false) end,
  ["click Do reset"] = function()
    local lamp, list = world.find("Lamp"), world.find("Colours").UiList
    lamp.Script = { state = { name = "Lamp", spins = true } }
    lamp.PointLight.intensity = 20
    list.value = 0
    tint(list.items[1])
    ask(false)
  end,
  ["change Time scale"] = function(event) world.set_time_scale(event.value) end,
  ["change Language"] = function(event)
    settings.set("language", settings.get("languages")[event.value + 1].code)
  end,
  ["change Colours"] = function(event) tint(event.widget.UiList.items[event.value + 1]) end,
  ["menu Colours"] = function(event)
    local list, reversed = event.widget.UiList, {}
    for _, item in ipairs(list.items) do table.insert(reversed, 1, item) end
    list.items, list.value = reversed, #reversed - 1 - list.value
  end,
}

function Screen:on_create()
  for index, language in ipairs(settings.get("languages")) do
    if language.code == settings.get("language") then world.find("Language").UiDropDown.value = index - 1 end
  end
  log.debug("ready")
end

function Screen:on_events(events)
  for _, event in ipairs(events) do
    if event.type == "UiEvent" then
      local deed = event.action .. " " .. event.name
      log.debug(deed .. " " .. tostring(event.value))
      if HANDLERS[deed] then HANDLERS[deed](event) end
    end
  end
end

return Screen
