-- Makes a crate or a ball knock when it hits something, louder for a harder hit.
local Knocks = { state = { pitch = 1.0 } }

local SOFTEST = 0.8 -- metres a second

function Knocks:on_events(events)
  for _, event in ipairs(events) do
    local speed = event.type == "Collision" and event.impulse / self.entity.RigidBody.mass or 0
    if speed > SOFTEST then
      world.call("audio.play", {
        sound = "assets/sounds/knock.wav",
        entity = self.entity,
        volume = math.min(speed / 6, 1),
        pitch = self.state.pitch,
        occlusion = 1,
      })
      return
    end
  end
end

return Knocks
