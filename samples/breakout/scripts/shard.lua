-- A piece of a brick, which shrinks away. It has no Collider, so it touches nothing.
local Shard = {}

function Shard:fixed_update(dt)
  local transform = self.entity.Transform
  transform.scale = transform.scale - vec3(1, 1, 1) * (0.4 * dt)
  if transform.scale.x < 0.02 then
    self.entity:despawn()
  end
end

return Shard
