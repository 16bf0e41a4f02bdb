-- Glides from where it was placed to `reach` from there, and back, once every `period` seconds.
local Sentry = {
  state = { reach = vec3(0, 0, 0), period = 8.0, age = 0.0, home = vec3(0, 0, 0) },
}

local UP = vec3(0, 1, 0)

function Sentry:on_create()
  self.state.home = self.entity.Transform.position
end

function Sentry:fixed_update(dt)
  local state, transform = self.state, self.entity.Transform
  state.age = state.age + dt
  local angle = 2 * math.pi * state.age / state.period
  transform.position = state.home + state.reach * (0.5 - 0.5 * math.cos(angle))
  local heading = state.reach * math.sin(angle)
  if heading:length() > 0.01 then
    transform.rotation = transform.rotation:lerp(quat.look_along(heading, UP), 6 * dt)
  end
end

function Sentry:on_events(events)
  for _, event in ipairs(events) do
    if event.type == "TriggerEntered" and event.other.alive and event.other.Character then
      world.send("touched", nil, event.other)
    end
  end
end

return Sentry
