-- Looks down on the room, leans towards the thief, and follows into the room beyond the gate.
local Camera = { state = { thief = no_entity } }

local HOME = vec3(0, 15, 11.5)

function Camera:fixed_update(dt)
  local thief, transform = self.state.thief.world_position, self.entity.Transform
  local goal = HOME + vec3(thief.x * 0.12, 0, math.min(thief.z + 3, 0) * 1.2)
  transform.position = transform.position:lerp(goal, 4 * dt)
end

return Camera
