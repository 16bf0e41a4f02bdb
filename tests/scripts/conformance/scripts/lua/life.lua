-- Keeps a trace of its callbacks, and passes each "ball" on to `next` with one added.

local Life = { state = { trace = "", next = no_entity, cheat = false } }

function Life:note(word)
  self.state.trace = self.state.trace .. word .. "@" .. world.tick() .. " "
end

function Life:on_create()
  self:note("create")
  self:after(0.05, "ring_bell", "ding")
end

function Life:ring_bell(word)
  self:note(word)
end

function Life:on_events(events)
  for _, event in ipairs(events) do
    if event.type == "Message" and event.name == "ball" then
      self:note("ball" .. event.data)
      if self.state.next.alive then
        world.send("ball", event.data + 1, self.state.next)
      end
    elseif event.type == "TriggerEntered" then
      self:note(event.other.name)
    end
  end
end

function Life:on_destroy()
  world.spawn { name = "Grave of " .. self.entity.name }
end

function Life:update()
  draw.text("alive", vec2(0.5, 0.5))
  if self.state.cheat then
    self.entity.Transform.position = vec3(1, 1, 1)
  end
end

return Life
