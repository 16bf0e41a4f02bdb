-- Physics bounces the ball. This keeps its speed, and lets the paddle steer it.
local Ball = { state = { paddle = no_entity, flying = false, speed = 0.0 } }

local FIRST_SPEED, SPEED_PER_BRICK, TOP_SPEED = 10, 0.1, 15
local SERVE_ANGLE, WIDEST_ANGLE = 0.35, 1.05 -- From straight up, in radians.
local LEAST_CLIMB = 0.3 -- A flatter ball would cross the field for ever.
local SEAT = vec3(0, 0.6, 0)
local FLOOR = -1.5
local GLOW = 5

function Ball:fixed_update()
  local ball, state = self.entity, self.state
  local at, velocity = ball.Transform.position, ball.RigidBody.velocity
  if not state.flying then
    ball.Transform.position = state.paddle.Transform.position + SEAT
  elseif at.y < FLOOR then
    world.send("missed")
  else
    local heading = vec2(velocity.x, velocity.y):normalized()
    local climb = math.max(math.abs(heading.y), LEAST_CLIMB) * (heading.y > 0 and 1 or -1)
    ball.RigidBody.velocity = vec3(heading.x, climb, -at.z):normalized() * state.speed
  end
end

function Ball:on_events(events)
  local state = self.state
  for _, event in ipairs(events) do
    if event.type == "Collision" and (event.a == state.paddle or event.b == state.paddle) then
      self:bounce()
    elseif event.name == "broken" then
      state.speed = math.min(state.speed + SPEED_PER_BRICK, TOP_SPEED)
    elseif event.name == "served" then
      state.flying, state.speed = true, FIRST_SPEED
      self:launch(SERVE_ANGLE)
    elseif event.name == "next_ball" or event.name == "restarted" then
      self:rest(true)
    elseif event.name == "won" or event.name == "lost" then
      self:rest(false)
    end
  end
end

-- The further from the paddle's middle it lands, the wider it leaves.
function Ball:bounce()
  local paddle = self.state.paddle.Transform
  local offset = self.entity.Transform.position - paddle.position
  if self.state.flying and offset.y > 0 then
    self:launch(math.clamp(offset.x / (paddle.scale.x / 2), -1, 1) * WIDEST_ANGLE)
  end
end

function Ball:launch(angle)
  self.entity.RigidBody.velocity = vec3(math.sin(angle), math.cos(angle), 0) * self.state.speed
end

function Ball:rest(visible)
  local ball = self.entity
  self.state.flying = false
  ball.RigidBody.velocity = vec3(0, 0, 0)
  ball.MeshRenderer.visible = visible
  ball.PointLight.intensity = visible and GLOW or 0
  ball:teleport(self.state.paddle.Transform.position + SEAT)
end

return Ball
