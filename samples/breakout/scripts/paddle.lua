-- Slides between the sides. It is a kinematic body, so setting its position pushes the ball.
local Paddle = { state = { speed = 18.0, reach = 8.5 } }

function Paddle:fixed_update(dt)
  local transform, state = self.entity.Transform, self.state
  local at = transform.position
  if input.pressed("restart") then
    self.entity:teleport(vec3(0, at.y, 0))
  elseif input.held("move") then
    local x = at.x + math.clamp(input.value("move"), -1, 1) * state.speed * dt
    transform.position = vec3(math.clamp(x, -state.reach, state.reach), at.y, 0)
  end
end

return Paddle
