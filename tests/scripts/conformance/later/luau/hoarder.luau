--!strict
local Hoarder = { state = { count = 0, name = "" } }
type This = Self<typeof(Hoarder.state)>

local kept: { ticks: number, entity: Entity? } = { ticks = 0 }

function Hoarder.fixed_update(self: This)
  kept.ticks += 1
  local first = kept.entity or self.entity
  kept.entity = first
  self.state.count = kept.ticks
  self.state.name = first.name
end

return Hoarder
