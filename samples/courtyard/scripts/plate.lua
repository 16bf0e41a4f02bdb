-- Holds a gate open while a crate is on this trigger.
local Plate = { state = { gate = no_entity, crates = 0 } }

local GATE_SPEED = 2.5
local SUNK = -2.35

function Plate:on_events(events)
  local was_open = self.state.crates > 0
  for _, event in ipairs(events) do
    local body = event.other and event.other.RigidBody
    if body and event.other.Collider.shape == "box" then
      self.state.crates = self.state.crates + (event.type == "TriggerEntered" and 1 or -1)
    end
  end
  if was_open ~= (self.state.crates > 0) then
    log.info(was_open and "The gate closes" or "The gate opens")
  end
end

function Plate:fixed_update(dt)
  local gate = self.state.gate.Transform
  local goal = self.state.crates > 0 and SUNK or 0
  local step = math.clamp(goal - gate.position.y, -GATE_SPEED * dt, GATE_SPEED * dt)
  gate.position = gate.position + vec3(0, step, 0)
  self.state.gate.AudioSource.playing = math.abs(step) > 0.001
end

return Plate
