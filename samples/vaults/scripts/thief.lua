-- Walks, and goes back to the vault's entrance on arriving there, or on being caught.
local Thief = { state = { speed = 5.0, game = no_entity, entrance = vec3(0, 0, 0) } }

local UP = vec3(0, 1, 0)

function Thief:fixed_update(dt)
  local playing = self.state.game.Script.state.phase == "play"
  local move = playing and input.value("move") or vec2(0, 0)
  local direction = vec3(move.x, 0, -move.y)
  self.entity.Character.move = direction * self.state.speed
  if direction:length() > 0.01 then
    local transform = self.entity.Transform
    transform.rotation = transform.rotation:lerp(quat.look_along(direction, UP), 14 * dt)
  end
end

function Thief:on_events(events)
  local caught = false
  for _, event in ipairs(events) do
    if event.name == "arrived" then
      self.state.entrance = event.data.entrance
      self.entity:teleport(self.state.entrance)
    elseif event.name == "touched" then
      caught = true
    end
  end
  -- Two things that touch it in one tick cost one life.
  if caught and self.state.game.Script.state.phase == "play" then
    world.spawn {
      prefab = "prefabs/burst.prefab",
      components = {
        Transform = { position = self.entity.world_position + UP },
        PointLight = { color = vec4(1, 0.1, 0.05, 1) },
      },
    }
    self.entity:teleport(self.state.entrance)
    world.send("caught")
  end
end

return Thief
