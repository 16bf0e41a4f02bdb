-- The 2D scene's character. It jumps off walls too, and crouching drops it through a one-way platform.
local Runner = { state = { speed = 6.0 } }

function Runner:fixed_update(dt)
  local character = self.entity.Character2D
  local wanted = input.value("move").x * self.state.speed
  character.move = character.move + (wanted - character.move) * (character.grounded and 16 or 5) * dt
  character.jump, character.drop = input.pressed("jump"), input.pressed("crouch")
  if input.pressed("jump") and not character.grounded and character.wall_normal.x ~= 0 then
    character.velocity = vec2(0, character.jump_speed)
    character.move = character.wall_normal.x * self.state.speed
  end

  -- A kick, for whatever is just ahead.
  if input.pressed("throw") then
    local at = self.entity.world_position
    local ahead = vec2(character.move < 0 and -1 or 1, 0)
    local hit = physics2d.raycast(vec2(at.x, at.y + 0.3), ahead, 1.5, { mask = { "toys" } })
    if hit then
      physics2d.impulse(hit.entity, (ahead * 7 + vec2(0, 6)) * physics2d.mass(hit.entity), hit.point)
    end
  end
end

return Runner
