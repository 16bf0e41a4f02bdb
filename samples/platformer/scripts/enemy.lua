-- Goes to and fro, and bobs if it flies. A stomp ends it, and any other touch bites.
local common = require("./common.lua")

local Enemy = { state = { range = 2.0, speed = 1.5, bob = 0.0, home = vec3(0, 0, 0), age = 0.0, alive = true } }

function Enemy:on_create()
  self.state.home = self.entity.Transform.position
end

function Enemy:fixed_update(dt)
  local state = self.state
  if not state.alive then return end
  state.age = state.age + dt
  local lap = (state.age * state.speed / state.range + 1) % 4
  local along = lap < 2 and 1 - lap or lap - 3
  self.entity.Transform.position = state.home + vec3(along * state.range, math.sin(state.age * 3) * state.bob, 0)
  self.entity.Sprite.flip_x = lap >= 2
end

function Enemy:touch(hero)
  local above = hero.world_position.y > self.entity.world_position.y + 0.15
  if not (above and hero.Script.state.fall < 0) then return world.send("bitten", nil, hero) end
  self.state.alive = false
  self.entity.Collider2D = nil
  self.entity.SpriteAnimation.clip = self.state.bob > 0 and "puff" or "squashed"
  common.play("stomp")
  world.send("thrown", 12, hero)
end

function Enemy:on_events(events)
  for _, event in ipairs(events) do
    if event.type == "SpriteAnimationEnded" then
      self.entity:despawn()
    elseif self.state.alive and (event.type == "TriggerEntered" or event.type == "TriggerStayed") then
      if event.other.Character2D then self:touch(event.other) end
    end
  end
end

return Enemy
