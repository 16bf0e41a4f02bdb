--!strict
-- Gives a function that runs movers.luau with no engine, on ordinary tables.

local Movers, count: number = ...

local position, velocity = table.create(3 * count, 0), table.create(3 * count, 0)
for i = 1, 3 * count do
  velocity[i] = i * 0.001
end
local columns = { count = count, ["Transform.position"] = position, ["Mover.velocity"] = velocity }

return function()
  Movers:system(1 / 60, columns)
end
