-- Hovers until the player touches it, then flies to its arm of the orrery and circles.
local Planet = {
  state = {
    arm = no_entity,
    orbit = 1.0, -- the length of the arm
    angle = 0.0,
    start = vec3(0, 0, 0),
    collected = false,
    flight = 0.0, -- from 0, where it was found, to 1, on the orrery
  },
}

local ORBIT_HEIGHT = 3.3
local FLIGHT_SECONDS = 1.5

function Planet:on_create()
  self.state.start = self.entity.Transform.position
  self.state.angle = self.state.angle + 0.4 * math.random()
end

function Planet:fixed_update(dt)
  local state = self.state
  if input.pressed("restart") then
    state.collected, state.flight = false, 0.0
    self.entity:teleport(state.start)
  end
  if state.collected then
    state.flight = math.min(state.flight + dt / FLIGHT_SECONDS, 1)
    state.angle = state.angle + 1.6 * dt / state.orbit ^ 1.5 -- Kepler's third law
  end

  self.entity.AudioSource.playing = not state.collected

  local turn = quat.euler(state.angle)
  local hover = state.start + vec3(0, 0.1 * math.sin(2 * world.time() + state.orbit), 0)
  local seat = turn * vec3(state.orbit, ORBIT_HEIGHT, 0)
  local arc = vec3(0, 2.5 * math.sin(math.pi * state.flight), 0)
  state.arm.Transform.rotation = turn
  self.entity.Transform = {
    position = hover:lerp(seat, state.flight) + arc,
    rotation = quat.euler(world.time()),
  }
end

function Planet:on_events(events)
  for _, event in ipairs(events) do
    if event.type == "TriggerEntered" and event.other.Character and not self.state.collected then
      self.state.collected = true
      world.send("collected", self.entity.name)
    end
  end
end

return Planet
