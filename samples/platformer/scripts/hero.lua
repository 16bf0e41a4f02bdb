local common = require("./common.lua")

local Hero = {
  state = {
    speed = 6.5,
    wish = 0.0, -- A jump that is asked for just before landing still counts.
    jumping = false,
    airborne = false,
    safe = 0.0, -- Seconds for which nothing hurts.
    fall = 0.0, -- Its vertical speed before the last step, by which an enemy knows a stomp.
  },
}

local SAFE_SECONDS, STUN_SECONDS = 1.5, 0.25

local function approach(from, to, step)
  return from + math.max(-step, math.min(step, to - from))
end

function Hero:fixed_update(dt)
  local state, body = self.state, self.entity.Character2D
  local playing = world.find("Level").Script.state.phase == "play"
  state.safe = math.max(state.safe - dt, 0)
  local stunned = state.safe > SAFE_SECONDS - STUN_SECONDS
  if not stunned then
    local way = playing and input.value("right") - input.value("left") or 0
    body.move = approach(body.move, way * state.speed, (body.grounded and 60 or 40) * dt)
    if way ~= 0 then self.entity.Sprite.flip_x = way < 0 end
  end
  self:jump(playing and not stunned, dt)
  if playing then self:feel_the_ground() end
  state.fall = body.velocity.y

  local in_air = body.velocity.y > 0 and "rise" or "fall"
  local on_ground = math.abs(body.move) > 0.5 and "run" or "idle"
  self.entity.SpriteAnimation.clip = stunned and "hurt" or body.grounded and on_ground or in_air
  self.entity.Sprite.color = vec4(1, 1, 1, state.safe % 0.2 > 0.1 and 0.35 or 1)
end

function Hero:jump(can, dt)
  local state, body = self.state, self.entity.Character2D
  if state.wish > 0 and body.velocity.y > body.jump_speed * 0.9 and state.fall < 1 then
    state.wish, state.jumping = 0, true
    common.play("jump")
  end
  state.wish = can and input.pressed("jump") and 0.12 or math.max(state.wish - dt, 0)
  body.jump = state.wish > 0
  -- Letting go early makes a lower jump.
  if state.jumping and not (input.held("jump") and body.velocity.y > 0) then
    state.jumping = false
    if body.velocity.y > 0 then body.velocity = vec2(body.velocity.x, body.velocity.y * 0.45) end
  end
  if state.airborne and body.grounded and state.fall < -8 then common.play("land") end
  state.airborne = not body.grounded
end

function Hero:feel_the_ground()
  local feet = self.entity.world_position
  local tile = world.call("tiles.get", { entity = world.find("Ground"), point = vec2(feet.x, feet.y + 0.55) })
  if feet.y < -1 or tile.type == "lava" then
    self:hurt(true)
  elseif tile.type == "spikes" and feet.y % 1 < 0.45 then
    self:hurt(false)
  end
end

function Hero:hurt(fell)
  local state, body = self.state, self.entity.Character2D
  if state.safe > 0 and not fell then return end
  state.safe, state.jumping = SAFE_SECONDS, false
  body.move = fell and 0 or self.entity.Sprite.flip_x and 5 or -5
  body.velocity = vec2(0, 10)
  common.play("hurt")
  world.send("hurt", fell)
end

function Hero:on_events(events)
  for _, event in ipairs(events) do
    if event.type == "Message" and event.name == "bitten" then
      self:hurt(false)
    elseif event.type == "Message" and event.name == "thrown" then
      self.state.jumping, self.state.wish = false, 0
      self.entity.Character2D.velocity = vec2(0, event.data)
    end
  end
end

return Hero
