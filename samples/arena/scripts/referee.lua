-- Keeps the score, brings back what falls, and fills a small game with bots.

local seats = require("./seats.lua")

local Referee = { state = { goal = 10, fighters = 3, rounds = 0, banner_until = 0 } }

local function name_of(fighter)
  local seat = seats[fighter.Fighter.player]
  return seat and seat.name or "A bot"
end

local function drop_point()
  local angle = random.number() * 2 * math.pi
  return vec3(5 * math.cos(angle), 4, 5 * math.sin(angle))
end

function Referee:announce(text)
  world.find("Banner").Text.text = text
  self.state.banner_until = world.time() + 2.5
end

function Referee:award(fighter, deed)
  fighter.Fighter.score = fighter.Fighter.score + 1
  audio.play("assets/point.wav")
  if fighter.Fighter.score < self.state.goal then
    return self:announce(name_of(fighter) .. " " .. deed)
  end
  self:announce(name_of(fighter) .. " wins the round!")
  self.state.rounds = self.state.rounds + 1
  for _, other in ipairs(world.with("Fighter")) do
    other.Fighter.score = 0
  end
end

function Referee:bring_back(body)
  local shove = body.Shoved
  if shove and shove.by and shove.by.alive and world.time() - shove.at < 4 then
    self:award(shove.by, "knocks out " .. name_of(body):gsub("A bot", "a bot"))
  end
  if body.Fighter then
    body.Shoved = nil
    audio.play("assets/fall.wav")
  end
  body:teleport(drop_point())
  body.RigidBody.velocity = vec3(0, 0, 0)
  body.RigidBody.angular_velocity = vec3(0, 0, 0)
end

function Referee:fill_with_bots()
  local all = world.with("Fighter")
  if #all < self.state.fighters then
    world.spawn { name = "Bot", prefab = "prefabs/fighter.prefab", components = { Transform = { position = drop_point() } } }
  end
  for _, fighter in ipairs(all) do
    if #all > self.state.fighters and fighter.Fighter.player == 0 then
      return fighter:despawn()
    end
  end
end

function Referee:fixed_update()
  for _, body in ipairs(world.with("RigidBody")) do
    if body.world_position.y < -7 then
      self:bring_back(body)
    end
  end
  self:fill_with_bots()
  if self.state.banner_until > 0 and world.time() > self.state.banner_until then
    world.find("Banner").Text.text = ""
    self.state.banner_until = 0
  end
end

function Referee:on_events(events)
  for _, event in ipairs(events) do
    if event.type == "Message" and event.name == "point" and event.data.to.alive then
      self:award(event.data.to, "zaps the drone")
    end
  end
end

-- Each machine draws the scores for itself, so that it can mark its own player's.
function Referee:update()
  local here = {}
  for _, player in ipairs(net.players()) do
    here[player] = true
  end
  for _, fighter in ipairs(world.with("Fighter", "Owner")) do
    local own = fighter.Fighter
    local note = own.player == net.player() and "  (you)" or here[own.player] and "" or "  (away)"
    draw.text(own.score .. "  " .. name_of(fighter) .. note, vec2(0.02, 0.045 * own.player - 0.015), 26, seats[own.player].color:lerp(color(1, 1, 1), 0.15))
  end
  for row, call in ipairs(net.received()) do
    draw.text(call.arguments.text, vec2(0.74, 0.92 - 0.04 * row), 22, color(1, 1, 1, math.min(5 - call.age, 1)))
  end
end

return Referee
