local Hoarder = { state = { count = 0, name = "" } }

local kept = { ticks = 0 }

function Hoarder:fixed_update()
  kept.ticks = kept.ticks + 1
  kept.entity = kept.entity or self.entity
  self.state.count = kept.ticks
  self.state.name = kept.entity.name
end

return Hoarder
