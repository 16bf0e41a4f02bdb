-- Drives each child straight ahead, and brings it back in at the other edge of the city.
local Traffic = { state = { speed = 11, edge = 352 } }

function Traffic:fixed_update(dt)
  local forward, edge = vec3(0, 0, -1), self.state.edge
  for _, car in ipairs(self.entity.children) do
    local place = car.Transform
    local heading = place.rotation * forward
    local position = place.position + heading * (self.state.speed * dt)
    if position:dot(heading) > edge then
      car:teleport(position - heading * (2 * edge))
    else
      place.position = position
    end
  end
end

return Traffic
