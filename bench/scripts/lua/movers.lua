local Movers = { query = { write = { "Transform.position" }, read = { "Mover.velocity" } } }

function Movers:system(dt, columns)
  local position, velocity = columns["Transform.position"], columns["Mover.velocity"]
  for i = 1, 3 * columns.count do
    position[i] = position[i] + velocity[i] * dt
  end
end

return Movers
