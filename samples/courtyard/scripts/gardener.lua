-- Animates the player's model: it bobs, its feet swing and patter, and its key unwinds.
local Gardener = { state = { stride = 0.0 } }

function Gardener:fixed_update(dt)
  local character = self.entity.parent.Character
  local speed = character.move:length()
  local steps = self.state.stride // math.pi
  self.state.stride = self.state.stride + 3.5 * speed * dt
  if character.grounded and self.state.stride // math.pi > steps then
    world.call("audio.play", {
      sound = "assets/sounds/step.wav",
      entity = self.entity,
      volume = 0.35,
      pitch = 0.9 + 0.07 * (steps % 4),
    })
  end
  local swing = character.grounded and math.sin(self.state.stride) * speed / 4.5 or 1
  local breath = 0.01 * math.sin(2 * world.time())

  self.entity.Transform = {
    position = vec3(0, 0.05 * math.abs(swing) + breath, 0),
    rotation = quat.euler(0, -0.03 * speed, 0.06 * swing),
  }
  world.find("Left foot").Transform.position = vec3(-0.13, 0, 0.18 * swing)
  world.find("Right foot").Transform.position = vec3(0.13, 0, -0.18 * swing)
  world.find("Key").Transform.rotation = quat.euler(0, 0, world.time() + 0.4 * self.state.stride)
end

return Gardener
