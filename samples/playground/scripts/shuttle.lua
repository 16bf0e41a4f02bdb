-- Moves a kinematic body to `reach` from where it was placed, and back, once every `period` seconds.
local Shuttle = { state = { reach = vec3(0, 0, 0), period = 8.0, age = 0.0, home = vec3(0, 0, 0) } }

function Shuttle:on_create()
  self.state.home = self.entity.Transform.position
end

function Shuttle:fixed_update(dt)
  local state = self.state
  state.age = state.age + dt
  -- It waits a little at each end.
  local way = math.clamp(0.5 - 0.6 * math.cos(2 * math.pi * state.age / state.period), 0, 1)
  self.entity.Transform.position = state.home + state.reach * way
end

return Shuttle
