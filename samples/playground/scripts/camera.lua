-- Follows the player from behind, or the car. A sphere is cast back to keep it out of walls.
local Camera = { state = { player = no_entity, yaw = 0.0, pitch = 0.3, reach = 6.0, focus = vec3(0, 0, 0) } }

local LENS = { shape = "sphere", radius = 0.3 }
local ABOVE_FEET = vec3(0, 1.6, 0)

function Camera:on_create()
  self.state.focus = self.state.player.world_position + ABOVE_FEET
end

function Camera:fixed_update(dt)
  local state, look = self.state, input.value("look")
  local car = state.player.Script.state.car
  state.yaw = state.yaw - look.x
  state.pitch = math.clamp(state.pitch - look.y, -0.1, 1.1)
  if car.alive then
    local back = car.Transform.rotation * vec3(0, 0, 1)
    local turn = math.atan(back.x, back.z) - state.yaw
    state.yaw = state.yaw + math.atan(math.sin(turn), math.cos(turn)) * 3 * dt
  end
  state.focus = state.focus:lerp(state.player.world_position + ABOVE_FEET, 12 * dt)

  local rotation = quat.euler(state.yaw, -state.pitch)
  local back, wanted = rotation * vec3(0, 0, 1), car.alive and 8 or 6
  local wall = physics.shape_cast(LENS, state.focus, back, wanted, { mask = { "default" } })
  state.reach = math.min(wall and math.max(wall.distance, 1.5) or wanted, state.reach + 8 * dt)
  self.entity.Transform = { position = state.focus + back * state.reach, rotation = rotation }
end

return Camera
