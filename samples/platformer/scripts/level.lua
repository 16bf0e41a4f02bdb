-- The rules of a level: coins, hearts, the saved game, and the way out.
local common = require("./common.lua")

local Level = {
  state = { level = 1, phase = "play", hearts = common.HEARTS, coins = 0, seconds = 0.0, taken = {}, flag = vec3(0, 0, 0) },
}

--- In a map from Tiled, the hero is below a layer that is not at the origin.
local function put(hero, place)
  hero:teleport(place - (hero.parent and hero.parent.world_position or vec3(0, 0, 0)))
end

function Level:on_create()
  local state, saved, hero = self.state, storage.get("game"), world.find("Hero")
  if saved and saved.level == state.level then
    state.coins, state.seconds, state.taken = saved.coins, saved.seconds, saved.taken
    if saved.flag then put(hero, saved.flag) end
  end
  state.flag = hero.world_position
  world.find("Eye").CameraFollow.target = hero
  log.info("Level " .. state.level)
end

function Level:fixed_update(dt)
  if self.state.phase == "play" then self.state.seconds = self.state.seconds + dt end
end

function Level:coin(key)
  self.state.coins, self.state.taken[key] = self.state.coins + 1, true
end

function Level:checkpoint(position)
  local state = self.state
  state.flag, state.hearts = position, common.HEARTS
  storage.set("game", { level = state.level, coins = state.coins, seconds = state.seconds, taken = state.taken, flag = position })
end

function Level:hurt(fell)
  local state, hero = self.state, world.find("Hero")
  state.hearts = state.hearts - 1
  if state.hearts == 0 then
    self:finish("lost")
  elseif fell then
    put(hero, state.flag)
    hero.Character2D.velocity = vec2(0, 0)
  end
end

function Level:door()
  local state = self.state
  common.play("win", "ui")
  if state.level < #common.LEVELS then
    state.phase = "leaving"
    self:after(0.8, "leave")
  else
    storage.set("best", math.max(state.coins, storage.get("best") or 0))
    storage.set("game", nil)
    self:finish("won")
  end
end

function Level:leave()
  local state = self.state
  common.enter({ level = state.level + 1, coins = state.coins, seconds = state.seconds, taken = {} })
end

function Level:finish(phase)
  self.state.phase = phase
  self.entity.AudioSource.playing = false
  world.pause(true)
  world.send(phase)
  log.info("The game is " .. phase)
end

local HEARD = { coin = true, checkpoint = true, hurt = true, door = true }

function Level:on_events(events)
  for _, event in ipairs(events) do
    if event.type == "Message" and HEARD[event.name] and self.state.phase == "play" then
      self[event.name](self, event.data)
    end
  end
end

return Level
