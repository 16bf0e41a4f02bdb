--!strict
-- Catches stars. It chases the lowest one until the player takes over.

local rules = require("./rules")

local Basket = { state = { speed = 3, steered = false } }
type This = Self<typeof(Basket.state)>

function Basket.fixed_update(self: This, dt: number)
  local transform = self.entity.Transform
  local x = transform.position.x
  local goal, lowest = x, rules.top
  for _, star in assert(self.entity.parent).children do
    if star.Star then
      local at = star.Transform.position
      if (at - transform.position):length() < rules.reach then
        world.send("caught", star.Star.board)
        star:despawn()
      elseif at.y < -0.5 then
        star:despawn()
      elseif at.y > 0 and at.y < lowest then
        goal, lowest = at.x, at.y
      end
    end
  end

  local push = input.vector("move").x
  self.state.steered = self.state.steered or push ~= 0
  if not self.state.steered then
    push = math.clamp((goal - x) * 4, -1, 1)
  end
  transform.position = vec3(rules.inside(x + push * self.state.speed * dt), 0, 0)
  transform.rotation = transform.rotation:lerp(quat.euler(0, 0, push * -0.3), 0.2)
end

return Basket
