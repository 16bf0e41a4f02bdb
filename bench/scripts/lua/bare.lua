-- Runs mover.lua and movers.lua with no engine, on ordinary tables. It gives a function for each.

local folder, count = ...
local dt = 1 / 60

local vector = {}
function vec3(x, y, z)
  return setmetatable({ x = x, y = y, z = z }, vector)
end
vector.__add = function(a, b) return setmetatable({ x = a.x + b.x, y = a.y + b.y, z = a.z + b.z }, vector) end
vector.__mul = function(a, by) return setmetatable({ x = a.x * by, y = a.y * by, z = a.z * by }, vector) end

local Mover, Movers = dofile(folder .. "/mover.lua"), dofile(folder .. "/movers.lua")
local class, objects, position, velocity = { __index = Mover }, {}, {}, {}
for i = 1, count do
  local entity = { Transform = { position = vec3(0.0, 0.0, 0.0) } }
  objects[i] = setmetatable({ entity = entity, state = { velocity = vec3(i * 0.001, 2.0, 3.0) } }, class)
end
for i = 1, 3 * count do
  position[i], velocity[i] = 0.0, i * 0.001
end
local columns = { count = count, ["Transform.position"] = position, ["Mover.velocity"] = velocity }

return {
  each = function()
    for i = 1, count do
      objects[i]:fixed_update(dt)
    end
  end,
  system = function() Movers:system(dt, columns) end,
}
