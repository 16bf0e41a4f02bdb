-- Bursts when the ball hits it.
local Brick = { state = { points = 10 } }

local SHARDS = 8

function Brick:on_events(events)
  for _, event in ipairs(events) do
    if event.type == "Collision" then
      world.send("broken", { points = self.state.points })
      self:burst()
      self.entity:despawn()
      return
    end
  end
end

local function spread(size)
  return (math.random() - 0.5) * size
end

function Brick:burst()
  local look = self.entity.MeshRenderer
  local glow = vec3(look.color.r, look.color.g, look.color.b)
  for _ = 1, SHARDS do
    world.spawn{ name = "Shard", components = {
      Transform = { position = self.entity.world_position + vec3(spread(1.6), 0, 0.5), scale = vec3(0.3, 0.3, 0.3) },
      MeshRenderer = { color = look.color, emissive = glow * 0.6, casts_shadow = false },
      RigidBody = { velocity = vec3(spread(7), spread(7), 2), angular_velocity = vec3(spread(20), spread(20), 0) },
      Script = { source = "scripts/shard.lua" },
    } }
  end
end

return Brick
