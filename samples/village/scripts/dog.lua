-- A leaf for trees/dog.tree: it is called on each tick until it says how it has ended.
local Dog = { state = { seconds = 0 } }

local HOP_SECONDS = 0.4

local function lift(dog, height)
  dog.entity.children[1].Transform.position = vec3(0, height, 0)
end

function Dog:hop(times)
  self.state.seconds = self.state.seconds + 1 / 60
  lift(self, 0.4 * math.abs(math.sin(math.pi * self.state.seconds / HOP_SECONDS)))
  if self.state.seconds >= times * HOP_SECONDS then
    self:land()
    behavior.succeed()
  end
end

function Dog:land()
  self.state.seconds = 0
  lift(self, 0)
end

return Dog
