-- Grazes, wanders near its herd's home, watches the player, and flees. Root motion moves it; this
-- turns it, and keeps it on the ground.
local Deer = { state = { home = vec3(0, 0, 0), heading = 0.0, goal = 0.0, pace = 0, patience = 0.0 } }

local SHORE = 20.8
local RANGE = 18 -- metres from home
local FAR = vec3(1000, 0, 0)
local WARY, AFRAID = 22, 9 -- metres from the player

local function heading_of(way)
  return math.atan(way.x, way.z)
end

local function decide(state, here, threat)
  if threat:length() < AFRAID then
    state.pace, state.goal, state.patience = 2, heading_of(-threat) + math.random() - 0.5, 3
  elseif state.patience <= 0 then
    local strayed = (state.home - here):length() > RANGE
    state.pace = (strayed or math.random() < 0.35) and 1 or 0
    state.goal = strayed and heading_of(state.home - here) or state.heading + 2 * math.random() - 1
    state.patience = 3 + 6 * math.random()
  end
end

function Deer:fixed_update(dt)
  local state, transform = self.state, self.entity.Transform
  local here = transform.position
  local player = world.with("Character")[1]
  local threat = player and player.Transform.position - here or FAR
  state.patience = state.patience - dt
  decide(state, here, threat)

  local forward = vec3(math.sin(state.heading), 0, math.cos(state.heading))
  local function ground(ahead)
    return terrain.height(here.x + forward.x * ahead, here.z + forward.z * ahead) or here.y
  end
  if state.pace > 0 then
    if ground(4) < SHORE then
      state.goal = heading_of(state.home - here)
    end
    local turn = (state.goal - state.heading + math.pi) % (2 * math.pi) - math.pi
    state.heading = state.heading + math.clamp(turn, -1, 1) * 1.4 * state.pace ^ 2 * dt
  end
  local front, back = ground(0.45), ground(-0.45)
  transform.position = vec3(here.x, (front + back) / 2, here.z)
  transform.rotation = quat.euler(state.heading, math.atan(back - front, 0.9))

  local wary = threat:length() < WARY
  animation.set(self.entity, "pace", state.pace)
  animation.set(self.entity, "wary", wary)
  local look = self.entity.LookAt
  local weight = math.clamp(look.weight + (wary and state.pace == 0 and 2 or -2) * dt, 0, 1)
  if weight ~= look.weight then
    look.weight = weight
  end
  if weight > 0 then
    look.point = here + threat + vec3(0, 1.6, 0)
  end
end

return Deer
