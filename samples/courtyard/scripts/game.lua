-- Counts the planets that are home, and ends the game when all of them are.
local Game = { state = { planets = 5, found = 0, started = 0.0 } }

function Game:on_create()
  self:wind_up()
  log.info("The orrery has lost its planets. Bring them home!")
end

function Game:fixed_update()
  if input.pressed("restart") then
    self.state.found = 0
    self.state.started = world.time()
    self:wind_up()
    world.find("Ending").UiWidget.visible = false
    log.info("Starting again")
  end
end

function Game:on_events(events)
  for _, event in ipairs(events) do
    if event.type == "Message" and event.name == "collected" then
      self:count(event.data)
    end
  end
end

function Game:count(planet)
  local state = self.state
  state.found = state.found + 1
  self:wind_up()
  local chime = state.found == state.planets and "assets/sounds/ending.ogg" or "assets/sounds/collect.ogg"
  world.call("audio.play", { sound = chime, bus = "chimes", volume = 0.7, priority = 1 })
  log.info(string.format("%s is home: %d of %d", planet, state.found, state.planets))

  if state.found == state.planets then
    local seconds = math.floor(world.time() - state.started)
    local time = string.format("%d:%02d", seconds // 60, seconds % 60)
    local ending = world.find("Ending")
    ending.UiLabel.values, ending.UiWidget.visible = { time = time }, true
    log.info("Finished in " .. time)
  end
end

function Game:wind_up()
  local state = self.state
  -- The clockwork ticks faster for each planet that it carries.
  world.find("Orrery").AudioSource = { playing = state.found > 0, pitch = 0.7 + 0.06 * state.found }
end

return Game
