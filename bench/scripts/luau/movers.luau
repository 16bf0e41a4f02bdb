--!strict
local Movers = { query = { write = { "Transform.position" }, read = { "Mover.velocity" } } }
type This = Self<{}>

function Movers.system(self: This, dt: number, columns: Columns)
  local position, velocity = columns["Transform.position"], columns["Mover.velocity"]
  for i = 1, 3 * columns.count do
    position[i] += velocity[i] * dt
  end
end

return Movers
