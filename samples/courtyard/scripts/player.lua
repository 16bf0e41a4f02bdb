-- Walks the Character where the camera looks, and turns it to face that way.
local Player = { state = { speed = 4.5, camera = no_entity } }

local UP = vec3(0, 1, 0)

function Player:fixed_update(dt)
  local character, transform = self.entity.Character, self.entity.Transform
  local right = self.state.camera.Transform.rotation * vec3(1, 0, 0)
  local move = input.value("move")
  local direction = right * move.x + UP:cross(right) * move.y

  character.move = character.move:lerp(direction * self.state.speed, 14 * dt)
  if direction:length() > 0.01 then
    transform.rotation = transform.rotation:lerp(quat.look_along(direction, UP), 12 * dt)
  end

  if input.pressed("jump") and character.grounded then
    character.jump = true
    world.call("audio.play", { sound = "assets/sounds/jump.wav", entity = self.entity, volume = 0.4 })
    log.debug("Jumped")
  end
end

-- Run with ORRERY_LOG=debug to see these lines.
function Player:on_events(events)
  for _, event in ipairs(events) do
    if event.type == "Collision" then
      local other = event.a == self.entity and event.b or event.a
      log.debug("Touched " .. other.name)
    end
  end
end

return Player
