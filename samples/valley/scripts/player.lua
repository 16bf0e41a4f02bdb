-- Turns the ranger and tells his Animator what to play. Its root motion does the walking.
local Player = { state = { camera = no_entity, ranger = no_entity, effort = 0.0 } }

local UP = vec3(0, 1, 0)
local SHALLOWS = 19.3 -- the lowest ground that he wades over

-- His head follows the nearest deer, and his free hand goes to a fire.
local function notice(ranger, here, facing, dt)
  local function nearest(component, within)
    local found
    for _, other in ipairs(world.with(component)) do
      local way = other.world_position - here
      if way:length() < within and way:dot(facing) > 0 then
        found, within = other, way:length()
      end
    end
    return found
  end
  local function ease(weight, wanted)
    return math.clamp(weight + (wanted and 3 or -3) * dt, 0, 1)
  end

  local deer, fire = nearest("Deer", 45), nearest("Fire", 1.8)
  ranger.LookAt = { target = deer, weight = ease(ranger.LookAt.weight, deer) }
  local chains = ranger.InverseKinematics.chains
  local weight = ease(chains[1].weight, fire)
  if weight ~= chains[1].weight then
    local point = fire and fire.world_position + vec3(0, 1.1, 0) or chains[1].point
    ranger.InverseKinematics.chains = { { joint = "HandL", point = point, pole = vec3(1, -1, 0), weight = weight } }
  end
end

function Player:fixed_update(dt)
  local state, character, transform = self.state, self.entity.Character, self.entity.Transform
  local right = state.camera.Transform.rotation * vec3(1, 0, 0)
  local move = input.value("move")
  local direction = right * move.x + UP:cross(right) * move.y
  if direction:length() > 0.01 then
    transform.rotation = transform.rotation:lerp(quat.look_along(direction, UP), 9 * dt)
  end

  local facing = transform.rotation * vec3(0, 0, -1)
  local ahead = transform.position + facing * 2
  local speed = math.min(direction:length(), 1) * (input.held("run") and 5 or 2)
  if (terrain.height(ahead.x, ahead.z) or 0) < SHALLOWS then
    speed = 0
  end
  state.effort = math.clamp(state.effort + (speed > 3 and 0.2 or -0.15) * dt, 0, 1)
  animation.set(state.ranger, "speed", speed)
  animation.set(state.ranger, "tired", state.effort)
  animation.set(state.ranger, "airborne", not character.grounded and math.abs(character.velocity.y) > 2)

  if input.pressed("jump") and character.grounded then
    character.jump = true
  end
  if input.pressed("greet") then
    animation.montage(state.ranger, "greet")
  end
  notice(state.ranger, transform.position, facing, dt)
end

return Player
