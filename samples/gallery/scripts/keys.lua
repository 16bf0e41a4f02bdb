local Keys = {}

function Keys:fixed_update()
  local rendering = self.entity.Rendering
  if input.pressed("path") then
    rendering.path = rendering.path == "forward" and "deferred" or "forward"
  end
  if input.pressed("upscale") then
    rendering.scale = rendering.scale < 1 and 1 or 0.5
  end
  if input.pressed("stats") then
    self.entity.StatsOverlay = not self.entity.StatsOverlay and {} or nil
  end
end

return Keys
