-- Puts every body and character back where it began when the player restarts.
local Restart = { state = { starts = {} } }

local STILL = vec3(0, 0, 0)

function Restart:on_create()
  for _, component in ipairs({ "RigidBody", "Character" }) do
    for _, entity in ipairs(world.with(component)) do
      table.insert(self.state.starts, {
        entity = entity,
        position = entity.Transform.position,
        rotation = entity.Transform.rotation,
      })
    end
  end
end

function Restart:fixed_update()
  if not input.pressed("restart") then
    return
  end
  for _, start in ipairs(self.state.starts) do
    local entity = start.entity
    entity:teleport(start.position)
    entity.Transform.rotation = start.rotation
    if entity.RigidBody then
      entity.RigidBody = { velocity = STILL, angular_velocity = STILL }
    else
      entity.Character = { velocity = STILL, move = STILL }
    end
  end
end

return Restart
