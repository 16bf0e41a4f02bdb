-- Whatever the hero has only to touch: a coin, a spring, a flag or a door. A puff just fades.
local common = require("./common.lua")

local Thing = { state = { kind = "coin", used = false } }

local function key_of(entity)
  local place = entity.world_position
  return string.format("%d %d", math.floor(place.x), math.floor(place.y))
end

function Thing:on_create()
  local saved = self.state.kind == "coin" and storage.get("game")
  local is_this_level = saved and saved.level == world.find("Level").Script.state.level
  if is_this_level and saved.taken[key_of(self.entity)] then self.entity:despawn() end
end

function Thing:coin()
  common.play("coin")
  common.puff(self.entity.world_position + vec3(0, 0.5, 0))
  world.send("coin", key_of(self.entity))
  self.entity:despawn()
end

function Thing:spring(hero)
  common.play("spring")
  self.entity.SpriteAnimation.clip = "sprung"
  world.send("thrown", 22, hero)
end

function Thing:flag()
  if self.state.used then return end
  self.state.used = true
  common.play("checkpoint")
  particles.emit("effects/confetti.particles", self.entity.world_position + vec3(0, 1, 0), { layer = 11 })
  self.entity.SpriteAnimation = { clip = "flag" }
  world.send("checkpoint", self.entity.world_position)
end

function Thing:door()
  world.send("door")
end

function Thing:on_events(events)
  for _, event in ipairs(events) do
    local hero = common.hero_in(event)
    if hero then
      self[self.state.kind](self, hero)
    elseif event.type == "SpriteAnimationEnded" and self.state.kind == "puff" then
      self.entity:despawn()
    end
  end
end

return Thing
