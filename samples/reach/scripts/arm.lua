-- Drives the arm's two motors, and scores when its tip has stayed over the target.
local UPPER, FORE = 1, 0.8

local Arm = {
  state = { speed = 4.0, radius = 0.12, hold = 12, distance = 0.0, held = 0, reached = 0, waiting = false },
}

local function wrapped(angle)
  return (angle + math.pi) % (2 * math.pi) - math.pi
end

local function clamped(value)
  return math.max(-1, math.min(1, value))
end

-- The angles that put the tip there, with the elbow bent the way that it is.
local function solve(goal, elbow)
  local span = goal.x * goal.x + goal.z * goal.z
  local bend = math.acos(clamped((span - UPPER * UPPER - FORE * FORE) / (2 * UPPER * FORE)))
  bend = elbow < 0 and -bend or bend
  return math.atan(-goal.z, goal.x) - math.atan(FORE * math.sin(bend), UPPER + FORE * math.cos(bend)), bend
end

function Arm:fixed_update()
  local state = self.state
  local shoulder, elbow = world.find("Upper").Joint, world.find("Fore").Joint
  local goal, tip = world.find("Target").world_position, world.find("Tip").world_position
  local first, second = input.value("shoulder"), input.value("elbow")
  if input.held("autopilot") then
    local turn, bend = solve(goal, elbow.position)
    first, second = 2 * wrapped(turn - shoulder.position), 2 * (bend - elbow.position)
  end
  shoulder.motor_speed = state.speed * clamped(first)
  elbow.motor_speed = state.speed * clamped(second)

  state.distance = vec2(goal.x - tip.x, goal.z - tip.z):length()
  state.held = state.distance < state.radius and state.held + 1 or 0
  if state.held >= state.hold and not state.waiting then
    state.reached, state.waiting = state.reached + 1, true
    world.find("Score").Text.text = tostring(state.reached)
    world.send("reached")
    self:after(0.25, "move_target")
  end
end

function Arm:move_target()
  local angle, away = 2 * math.pi * random.number(), 0.6 + 1.1 * random.number()
  world.find("Target").Transform.position = vec3(away * math.cos(angle), 0.02, away * math.sin(angle))
  self.state.held, self.state.waiting = 0, false
end

return Arm
