local Keys = { state = { next = "" } }

function Keys:fixed_update()
  if input.pressed("stats") then
    self.entity.StatsOverlay = not self.entity.StatsOverlay and {} or nil
  end
  if input.pressed("next_scene") then
    world.change_scene(self.state.next)
  end
end

return Keys
