-- Follows a target from behind, and stays inside the walls.
local Camera = {
  state = { target = no_entity, distance = 5.4, yaw = 0.0, pitch = 0.24, focus = vec3(0, 0, 0) },
}

local TURN_SPEED = 2.2 -- radians a second
local LIMIT = 13.4 -- metres from the middle of the courtyard, along X and Z
local ABOVE_FEET = vec3(0, 1.5, 0)

-- How far a point can go along one axis before it meets a wall.
local function room(from, direction)
  if direction == 0 then
    return math.huge
  end
  return ((direction > 0 and LIMIT or -LIMIT) - from) / direction
end

function Camera:on_create()
  self.state.focus = self.state.target.Transform.position + ABOVE_FEET
end

function Camera:fixed_update(dt)
  local state, look = self.state, input.value("look")
  state.yaw = state.yaw - look.x - input.value("turn") * TURN_SPEED * dt
  state.pitch = math.clamp(state.pitch - look.y, 0.1, 0.8)
  state.focus = state.focus:lerp(state.target.Transform.position + ABOVE_FEET, 10 * dt)
  if input.pressed("restart") then
    state.yaw = 0.0
  end

  -- With a wall behind it, the camera comes closer and climbs to look down.
  local back = quat.euler(state.yaw) * vec3(0, 0, 1)
  local wanted = state.distance * math.cos(state.pitch)
  local reach = math.min(wanted, room(state.focus.x, back.x), room(state.focus.z, back.z))
  local height = state.distance * math.sin(state.pitch) + 0.25 * (wanted - reach)

  self.entity.Transform = {
    position = state.focus + back * reach + vec3(0, height, 0),
    rotation = quat.euler(state.yaw, -math.atan(height, reach)),
  }
end

return Camera
