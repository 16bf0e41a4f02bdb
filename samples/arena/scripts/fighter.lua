-- Rolls, dashes and zaps. Nothing here knows whether there is a network, or of which kind.

local seats = require("./seats.lua")

local Fighter = { state = { push = 22, dash_push = 17, dash_every = 1.5, zap_every = 0.6, reach = 16 } }

local lines = { hello = "Hello!", ahead = "Catch me if you can!", behind = "I am only warming up!" }

function Fighter:on_create()
  local seat = seats[self.entity.Fighter.player]
  if seat then
    self.entity.children[1].MeshRenderer.color = seat.color
  end
end

-- A bot makes for the nearest player, and minds the edge.
local function bots_wish(entity)
  local here = entity.world_position
  local goal, least = vec3(0, 0, 0), 9
  for _, other in ipairs(world.with("Fighter", "Owner")) do
    local gap = (other.world_position - here):length()
    if gap < least and (here + entity.RigidBody.velocity * 0.6):length() < 7.5 then
      goal, least = other.world_position, gap
    end
  end
  local way = vec3(goal.x - here.x, 0, goal.z - here.z)
  return way:length() > 0.5 and way:normalized() * 0.6 or vec3(0, 0, 0)
end

function Fighter:zap()
  local own = self.entity.Fighter
  local from = self.entity.world_position
  -- The drone is judged where this player saw it, which with a server is where it was a moment ago.
  local hit = net.raycast(own.player, from, own.facing, self.state.reach, { ignore = { self.entity }, mask = { "drone" } })
  if hit then
    world.send("zapped", { by = self.entity }, hit.entity)
  end
end

function Fighter:fixed_update(dt)
  local entity = self.entity
  local own = entity.Fighter
  local player = own.player
  local wish = bots_wish(entity)
  if player > 0 then
    local move = input.vector("move", player)
    wish = vec3(move.x, 0, -move.y)
  end
  if wish:length() > 0.1 then
    own.facing = wish:normalized()
    physics.impulse(entity, own.facing * (math.min(wish:length(), 1) * self.state.push * dt))
  end
  own.dash = math.max(own.dash - dt, 0)
  own.zap = math.max(own.zap - dt, 0)
  own.cheer = math.max(own.cheer - dt, 0)
  if player > 0 and own.dash == 0 and input.pressed("dash", player) then
    own.dash = self.state.dash_every
    physics.impulse(entity, own.facing * self.state.dash_push)
  end
  if player > 0 and own.zap == 0 and input.pressed("zap", player) then
    own.zap = self.state.zap_every
    self:zap()
  end
end

function Fighter:on_events(events)
  for _, event in ipairs(events) do
    if event.type == "Collision" and event.a.Fighter and event.b.Fighter then
      self.entity.Shoved = { by = event.a == self.entity and event.b or event.a, at = world.time() }
      if event.a == self.entity and event.impulse > 2 then
        audio.play("assets/bump.wav", { position = event.point, volume = math.min(event.impulse / 20, 1), near = 30 })
      end
    end
  end
end

-- A remote call, which only this ball's owner can make.
function Fighter:cheer(call)
  if self.entity.Fighter.cheer > 0 then
    return
  end
  self.entity.Fighter.cheer = 2
  net.call("news", nil, { text = seats[call.player].name .. ": " .. lines[call.line] })
end

function Fighter:update()
  local own = self.entity.Fighter
  local here = self.entity.world_position
  -- A client learns of another's zap a round trip late, so the beam lasts longer than that.
  if own.zap > self.state.zap_every - 0.4 then
    draw.line(here, here + own.facing * self.state.reach, seats[own.player].color)
  end
  if own.player == 0 or own.player ~= net.player() then
    return
  end
  -- An arrow shows which ball is this machine's, where it aims, and whether it can dash.
  local tip, side = here + own.facing * 1.5, vec3(own.facing.z, 0, -own.facing.x) * 0.35
  local shade = own.dash == 0 and color(1, 1, 1) or color(0.3, 0.3, 0.3)
  draw.line(tip, tip - own.facing * 0.45 + side, shade)
  draw.line(tip, tip - own.facing * 0.45 - side, shade)
  if input.held("cheer", own.player) and own.cheer == 0 then
    net.call("cheer", self.entity, { line = own.score == 0 and "hello" or own.score >= 5 and "ahead" or "behind" })
  end
end

return Fighter
