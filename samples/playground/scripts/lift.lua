-- Drives a slider joint's motor: up once a character has stood on it for a moment, and down when none does.
local Lift = { state = { speed = 2.0, loaded_for = 0.0 } }

function Lift:on_events(events)
  for _, event in ipairs(events) do
    if event.type == "CollisionStayed" and (event.a.Character or event.b.Character) then
      self.state.loaded_for = math.min(self.state.loaded_for + 2 / 60, 1.5)
    end
  end
end

function Lift:fixed_update(dt)
  local state = self.state
  self.entity.Joint.motor_speed = state.loaded_for > 0.5 and state.speed or -state.speed
  state.loaded_for = math.max(state.loaded_for - dt, 0)
end

return Lift
