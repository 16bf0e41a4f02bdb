-- What several scripts share.
local common = {}

common.LEVELS = { "scenes/meadow.scene", "scenes/cavern.scene" }
common.HEARTS = 3

function common.play(name, bus)
  audio.play("assets/sounds/" .. name .. ".wav", { bus = bus })
end

function common.puff(position)
  world.spawn { prefab = "prefabs/puff.prefab", components = { Transform = { position = position } } }
end

--- The hero, if this event is its walking into a trigger.
function common.hero_in(event)
  return event.type == "TriggerEntered" and event.other.Character2D and event.other
end

--- The saved game is also how one level hands over to the next.
function common.enter(saved)
  storage.set("game", saved)
  world.pause(false)
  world.change_scene(common.LEVELS[saved.level])
end

function common.show(name, shown)
  world.find(name).UiWidget.visible = shown
end

--- Calls handlers["click Play"] and the like, with the menu's sounds.
function common.handle_ui(self, handlers, events)
  for _, event in ipairs(events) do
    if event.type == "UiEvent" then
      local deed = event.action .. " " .. event.name
      log.debug(deed)
      common.play(event.action == "focus" and "move" or "click", "ui")
      if handlers[deed] then handlers[deed](self, event) end
    end
  end
end

return common
