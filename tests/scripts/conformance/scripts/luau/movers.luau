--!strict
local Movers = {
  state = { seen = 0, last = no_entity },
  query = { write = { "Transform.position", "Mover.steps" }, read = { "Mover.velocity" }, without = { "Frozen" } },
}
type This = Self<typeof(Movers.state)>

function Movers.system(self: This, dt: number, columns: Columns)
  local position, velocity = columns["Transform.position"], columns["Mover.velocity"]
  local steps = columns["Mover.steps"]
  for i = 1, 3 * columns.count do
    position[i] += velocity[i] * dt
  end
  for i = 1, columns.count do
    steps[i] += 1
  end
  self.state.seen = columns.count
  if columns.count > 0 then
    self.state.last = columns.entity(columns.count)
  end
end

return Movers
