-- Walks where the camera looks, throws balls, and gets in and out of the car.
local Player = { state = { speed = 5.0, camera = no_entity, figure = no_entity, car = no_entity } }

local UP = vec3(0, 1, 0)
local BODY = { layer = "player", jump_speed = 7, gravity_scale = 2, coyote_time = 0.1, crouch_height = 1 }
local REACH = { shape = "sphere", radius = 1.6 }

function Player:on_create()
  self.entity.Character = BODY
end

function Player:car_in_reach()
  for _, hit in ipairs(physics.overlap(REACH, self.entity.world_position + UP)) do
    if hit.entity.Vehicle then
      return hit.entity
    end
  end
end

function Player:show(visible)
  for _, part in ipairs(self.state.figure.children) do
    part.MeshRenderer.visible = visible
  end
end

function Player:get_in(car)
  self.state.car, self.entity.Character = car, nil
  self:show(false)
  input.push_context("driving")
  log.debug("Driving")
end

function Player:get_out()
  local car = self.state.car
  self.state.car, self.entity.Character = no_entity, BODY
  self.entity:teleport(car.world_position + car.Transform.rotation * vec3(-1.8, 0, 0) + UP * 0.5)
  self:show(true)
  input.pop_context("driving")
end

function Player:throw()
  local aim = self.state.camera.Transform.rotation * vec3(0, 0.38, -1):normalized()
  local ball = world.spawn {
    prefab = "prefabs/ball.prefab",
    components = { Transform = { position = self.entity.world_position + UP * 1.4 } },
  }
  physics.impulse(ball, aim * 25 * physics.mass(ball))
end

function Player:walk(dt)
  local character, transform = self.entity.Character, self.entity.Transform
  local right = self.state.camera.Transform.rotation * vec3(1, 0, 0)
  local move = input.value("move")
  local direction = right * move.x + UP:cross(right) * move.y
  character.move = character.move:lerp(direction * self.state.speed * (character.crouched and 0.5 or 1), 14 * dt)
  character.jump, character.crouch = input.pressed("jump"), input.held("crouch")
  if direction:length() > 0.01 then
    transform.rotation = transform.rotation:lerp(quat.look_along(direction, UP), 12 * dt)
  end
  local figure = self.state.figure.Transform
  figure.scale = figure.scale:lerp(vec3(1, character.crouched and 0.55 or 1, 1), 20 * dt)
end

function Player:fixed_update(dt)
  if self.state.car.alive then
    self.entity.Transform.position = self.state.car.world_position
    if input.pressed("use") then
      self:get_out()
    end
    return
  end
  self:walk(dt)
  if input.pressed("throw") then
    self:throw()
  end
  local car = input.pressed("use") and self:car_in_reach()
  if car then
    self:get_in(car)
  end
end

function Player:update()
  if not self.state.car.alive and self:car_in_reach() then
    draw.text((input.has_gamepad() and "West button" or "E") .. "  drives", vec2(0.45, 0.75), 30)
  end
end

return Player
