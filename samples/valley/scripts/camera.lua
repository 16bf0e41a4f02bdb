-- Follows the player, or flies a lap of the valley. The benchmark flies the same lap.
local Camera = {
  state = { target = no_entity, yaw = -0.2, pitch = 0.05, focus = vec3(0, 0, 0), flying = false, flown = 0 },
}

local ABOVE_FEET = vec3(0, 1.7, 0)
local DISTANCE = 5.5
local LAP_TICKS = 3600
local LAP = {
  vec3(170, 62, 620), vec3(60, 34, 180), vec3(-60, 45, -350), vec3(-150, 260, -900), vec3(-100, 800, -1550),
  vec3(450, 900, -1450), vec3(620, 520, -700), vec3(330, 110, -50), vec3(-200, 70, 520), vec3(-330, 150, 1150),
  vec3(-100, 260, 1750), vec3(150, 110, 1250),
}

-- A Catmull-Rom spline through the lap's points.
local function on_lap(ticks)
  local along = ticks % LAP_TICKS / LAP_TICKS * #LAP
  local index = math.floor(along)
  local t = along - index
  local a, b, c, d = LAP[(index - 1) % #LAP + 1], LAP[index + 1], LAP[(index + 1) % #LAP + 1], LAP[(index + 2) % #LAP + 1]
  return b + ((c - a) + (a * 2 - b * 5 + c * 4 - d + ((b - c) * 3 + d - a) * t) * t) * (t / 2)
end

local function above_ground(point, least)
  local ground = math.max(terrain.height(point.x, point.z) or 0, 20)
  return vec3(point.x, math.max(point.y, ground + least), point.z)
end

function Camera:on_create()
  self.state.focus = self.state.target.Transform.position + ABOVE_FEET
end

function Camera:fixed_update(dt)
  local state, look = self.state, input.value("look")
  if input.pressed("fly") then
    state.flying, state.flown = not state.flying, 0
  end
  local eye, goal
  if state.flying then
    state.flown = state.flown + 1
    eye = above_ground(on_lap(state.flown), 6)
    goal = on_lap(state.flown + 150)
    goal = vec3(goal.x, eye.y + 0.4 * (goal.y - eye.y) - 25, goal.z)
  else
    state.yaw = state.yaw - look.x
    state.pitch = math.clamp(state.pitch - look.y, -0.3, 1.1)
    state.focus = state.focus:lerp(state.target.Transform.position + ABOVE_FEET, 10 * dt)
    goal = state.focus
    eye = above_ground(goal + quat.euler(state.yaw, -state.pitch) * vec3(0, 0, DISTANCE), 0.9)
  end
  if input.pressed("fly") then
    self.entity:teleport(eye)
  end
  self.entity.Transform = { position = eye, rotation = quat.look_along(goal - eye) }
end

return Camera
