local Spin = { state = { speed = 0.5 } }

function Spin:fixed_update(dt)
  local place = self.entity.Transform
  place.rotation = quat.euler(self.state.speed * dt) * place.rotation
end

return Spin
