-- Keeps the list of things to do, and handles what both scenes share.
local Game = { state = { scene = "", other_scene = "", tasks = {}, done = {}, list = no_entity } }

function Game:show()
  local lines = {}
  for index, task in ipairs(self.state.tasks) do
    lines[index] = task .. (self.state.done[task] and "  —  done" or "")
  end
  self.state.list.Text.text = table.concat(lines, "\n")
end

function Game:on_create()
  self:show()
end

function Game:leave_for(scene)
  while input.context() ~= "default" do
    input.pop_context()
  end
  world.change_scene(scene)
end

function Game:fixed_update(dt)
  if input.pressed("lines") then
    self.entity.PhysicsDebug = not self.entity.PhysicsDebug and {} or nil
  elseif input.pressed("restart") then
    self:leave_for(self.state.scene)
  elseif input.pressed("switch") then
    self:leave_for(self.state.other_scene)
  end
end

function Game:on_events(events)
  for _, event in ipairs(events) do
    if event.name == "done" and not self.state.done[event.data] then
      self.state.done[event.data] = true
      log.info("Done: " .. event.data)
      self:show()
    end
  end
end

return Game
