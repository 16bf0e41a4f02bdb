-- Builds a round tower of sleeping blocks, and reports when its top has come down.
local Tower = { state = { task = "", levels = 10, blocks = 8, top = no_entity } }

local RADIUS, SIZE = 1.5, vec3(0.95, 0.6, 0.5)

function Tower:on_create()
  local state = self.state
  for level = 0, state.levels - 1 do
    local shade = level / state.levels
    for block = 1, state.blocks do
      local turn = quat.euler(2 * math.pi * (block + level / 2) / state.blocks)
      local position = self.entity.world_position + turn * vec3(0, (level + 0.5) * SIZE.y, RADIUS)
      state.top = world.spawn { name = "Block", components = {
        Transform = { position = position, rotation = turn, scale = SIZE },
        MeshRenderer = { color = vec4(0.85, 0.16 + 0.55 * shade, 0.08 + 0.1 * (block % 2), 1) },
        Collider = { layer = "toys" },
        RigidBody = { density = 100, sleeping = true },
      } }
    end
  end
end

function Tower:fixed_update(dt)
  if self.state.top.alive and self.state.top.world_position.y < 2 then
    self.state.top = no_entity
    world.send("done", self.state.task)
  end
end

return Tower
