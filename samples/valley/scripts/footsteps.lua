-- Raises dust where a running foot comes down. The clips' events say which foot.
local Footsteps = { state = { steps = 0 } }

function Footsteps:on_events(events)
  for _, event in ipairs(events) do
    if event.type == "AnimationEvent" and event.name == "step" then
      self.state.steps = self.state.steps + 1
      if input.held("run") then
        particles.emit("weather/dust.particles", animation.joint_position(self.entity, event.data))
      end
    end
  end
end

return Footsteps
