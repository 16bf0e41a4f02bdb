-- Turns, until the thief takes it. The burst that it leaves is a prefab, tinted as it is spawned.
local Gem = { state = { wins = false, stone = no_entity } }

function Gem:fixed_update(dt)
  local stone = self.state.stone.Transform
  stone.rotation = quat.euler(1.5 * world.time())
  stone.position = vec3(0, 0.9 + 0.1 * math.sin(3 * world.time()), 0)
end

function Gem:on_events(events)
  for _, event in ipairs(events) do
    if event.type == "TriggerEntered" and event.other.alive and event.other.Character then
      world.spawn {
        prefab = "prefabs/burst.prefab",
        components = {
          Transform = { position = self.state.stone.world_position },
          PointLight = { color = self.state.stone.MeshRenderer.color },
        },
      }
      world.send("collected", { wins = self.state.wins })
      self.entity:despawn()
      return
    end
  end
end

return Gem
