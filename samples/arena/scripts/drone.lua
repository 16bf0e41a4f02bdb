-- Circles the arena. Whoever zaps it gets a point, and it jumps to the other side.

local Drone = { state = { angle = 0, speed = 0.35, radius = 11.5 } }

function Drone:place()
  local state = self.state
  return vec3(state.radius * math.sin(state.angle), 0.6, -state.radius * math.cos(state.angle))
end

function Drone:fixed_update(dt)
  self.state.angle = self.state.angle + self.state.speed * dt
  self.entity.Transform.position = self:place()
end

function Drone:on_events(events)
  for _, event in ipairs(events) do
    if event.type == "Message" and event.name == "zapped" then
      particles.emit("effects/burst.particles", self.entity.world_position, { color = color(0.3, 2.5, 4), scale = 1.5 })
      world.send("point", { to = event.data.by }, world.find("Referee"))
      self.state.angle = self.state.angle + math.pi
      self.entity:teleport(self:place())
      return
    end
  end
end

return Drone
