-- A room's rule: its gate opens when its gems are gone. Beyond the gate is either a scene that is
-- added to this one (`annex`), or a change of scene (`exit`).
local Vault = {
  state = {
    title = "", annex = "", exit = "", open = false,
    gems = no_entity, gate = no_entity, entrance = no_entity,
  },
}

local GATE_SPEED, GATE_DEPTH = 4, -2.4
local THRESHOLD = -6.4
local ANNEX = vec3(0, 0, -11)

function Vault:on_create()
  world.send("arrived", { title = self.state.title, entrance = self.state.entrance.world_position })
end

function Vault:fixed_update(dt)
  local state = self.state
  if not state.open and #state.gems.children == 0 then
    state.open = true
    if state.annex ~= "" then
      world.add_scene(state.annex, ANNEX)
    end
  end

  local gate = state.gate.Transform
  if state.open and gate.position.y > GATE_DEPTH then
    gate.position = gate.position - vec3(0, GATE_SPEED * dt, 0)
  end
  if state.open and state.exit ~= "" and world.find("Thief").world_position.z < THRESHOLD then
    world.change_scene(state.exit)
  end
end

return Vault
