-- Keeps the score and shows it. Its entity is Persistent, so this state lasts from scene to scene.
local LIVES = 3
local Game = { state = { phase = "play", lives = LIVES, gems = 0 } }

function Game:show(ending)
  local state = self.state
  world.find("Score").Text.text = "Gems " .. state.gems .. "     Lives " .. state.lives
  world.find("Ending").Text.text = ending and ending .. "\nR plays again" or ""
end

function Game:on_create()
  self:show()
end

function Game:fixed_update(dt)
  if input.pressed("restart") then
    self.state.phase, self.state.lives, self.state.gems = "play", LIVES, 0
    self:show()
    world.change_scene("scenes/main.scene")
  end
end

function Game:on_events(events)
  local state = self.state
  for _, event in ipairs(events) do
    if state.phase ~= "play" then
      return
    elseif event.name == "arrived" then
      world.find("Title").Text.text = event.data.title
    elseif event.name == "collected" then
      state.gems = state.gems + 1
      state.phase = event.data.wins and "won" or "play"
      self:show(event.data.wins and "The Heart of the Vaults is yours")
    elseif event.name == "caught" then
      state.lives = state.lives - 1
      state.phase = state.lives == 0 and "lost" or "play"
      self:show(state.lives == 0 and "The sentries have you")
    end
  end
end

return Game
