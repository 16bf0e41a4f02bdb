--!strict
-- Keeps a trace of its callbacks, and passes each "ball" on to `next` with one added.

local Life = { state = { trace = "", next = no_entity, cheat = false } }
type This = Self<typeof(Life.state)>

function Life.note(self: This, word: string)
  self.state.trace ..= `{word}@{world.tick()} `
end

function Life.on_create(self: This)
  Life.note(self, "create")
  self:after(0.05, "ring_bell", "ding")
end

function Life.ring_bell(self: This, word: string)
  Life.note(self, word)
end

function Life.on_events(self: This, events: { Event })
  for _, event in events do
    if event.type == "Message" and event.name == "ball" then
      Life.note(self, `ball{event.data}`)
      if self.state.next.alive then
        world.send("ball", event.data + 1, self.state.next)
      end
    elseif event.type == "TriggerEntered" then
      Life.note(self, assert(event.other).name)
    end
  end
end

function Life.on_destroy(self: This)
  world.spawn { name = `Grave of {self.entity.name}` }
end

function Life.update(self: This)
  draw.text("alive", vec2(0.5, 0.5))
  if self.state.cheat then
    self.entity.Transform.position = vec3(1, 1, 1)
  end
end

return Life
