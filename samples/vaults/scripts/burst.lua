-- A flash: its sparks take the colour of its light, fly apart and shrink.
local Burst = { state = { age = 0.0, seconds = 0.5 } }

function Burst:fixed_update(dt)
  self.state.age = self.state.age + dt
  local left = 1 - self.state.age / self.state.seconds
  if left <= 0.01 then
    self.entity:despawn()
    return
  end
  local light, sparks = self.entity.PointLight, self.entity.children
  light.intensity = 12 * left
  for index, spark in ipairs(sparks) do
    local reach = 1.6 * (1 - left * left)
    spark.Transform.position = quat.euler(2 * math.pi * index / #sparks) * vec3(reach, 0, 0)
    spark.Transform.scale = vec3(0.4, 0.4, 0.4) * left
    spark.MeshRenderer.emissive = vec3(light.color.r, light.color.g, light.color.b) * 2
  end
end

return Burst
