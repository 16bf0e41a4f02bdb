local Mover = { state = { velocity = vec3(0, 0, 0) } }

function Mover:fixed_update(dt)
  local transform = self.entity.Transform
  transform.position = transform.position + self.state.velocity * dt
end

return Mover
