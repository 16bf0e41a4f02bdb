-- Reports a task as done when a character enters this trigger, or when this joint breaks.
local Task = { state = { task = "" } }

function Task:on_events(events)
  for _, event in ipairs(events) do
    if event.type == "JointBroken" or (event.type == "TriggerEntered" and (event.other.Character or event.other.Character2D)) then
      world.send("done", self.state.task)
    end
  end
end

return Task
