-- The cart-pole of Barto, Sutton and Anderson (1983), with the constants and the Euler step that
-- Gymnasium's CartPole-v1 has.
local GRAVITY, FORCE, POLE_MASS, MASS, HALF_POLE = 9.8, 10, 0.1, 1.1, 0.5
local sin, cos = math.sin, math.cos

local CartPole = {
  query = { write = { "CartPole.place", "CartPole.speed", "CartPole.angle", "CartPole.spin" } },
}

function CartPole:system(dt, columns)
  local place, speed = columns["CartPole.place"], columns["CartPole.speed"]
  local angle, spin = columns["CartPole.angle"], columns["CartPole.spin"]
  local force = FORCE * input.value("push")
  for i = 1, columns.count do
    local s, c, w = sin(angle[i]), cos(angle[i]), spin[i]
    local drive = (force + POLE_MASS * HALF_POLE * w * w * s) / MASS
    local turning = (GRAVITY * s - c * drive) / (HALF_POLE * (4 / 3 - POLE_MASS * c * c / MASS))
    place[i] = place[i] + dt * speed[i]
    speed[i] = speed[i] + dt * (drive - POLE_MASS * HALF_POLE * turning * c / MASS)
    angle[i] = angle[i] + dt * w
    spin[i] = w + dt * turning
  end
end

return CartPole
