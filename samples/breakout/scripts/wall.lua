-- Remembers the bricks that the scene puts below it, and lays them again on a restart.
local Wall = { state = { bricks = {} } }

function Wall:on_create()
  for _, brick in ipairs(self.entity.children) do
    table.insert(self.state.bricks, {
      name = brick.name,
      position = brick.Transform.position,
      color = brick.MeshRenderer.color,
      points = brick.Script.state.points,
    })
  end
end

function Wall:fixed_update()
  if not input.pressed("restart") then
    return
  end
  for _, brick in ipairs(self.entity.children) do
    brick:despawn()
  end
  for _, brick in ipairs(self.state.bricks) do
    world.spawn{ name = brick.name, parent = self.entity, components = {
      Transform = { position = brick.position, scale = vec3(1.84, 0.62, 0.8) },
      MeshRenderer = { color = brick.color },
      Collider = {},
      Script = { source = "scripts/brick.lua", state = { points = brick.points } },
    } }
  end
end

return Wall
