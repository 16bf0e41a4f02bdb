-- Turns the actions of the "driving" context into a Vehicle's controls, and shakes the gamepad in a crash.
local Car = { state = { driver = no_entity } }

local CRASH = 300 -- newton-seconds

function Car:is_driven()
  return self.state.driver.Script.state.car == self.entity
end

function Car:fixed_update(dt)
  local vehicle, pedal = self.entity.Vehicle, input.value("throttle")
  -- Pushing against the way that it rolls brakes first.
  local braking = pedal * vehicle.speed < -0.5
  vehicle.throttle, vehicle.brake = braking and 0 or pedal, braking and math.abs(pedal) or 0
  vehicle.handbrake = (input.held("handbrake") or not self:is_driven()) and 1 or 0
  local wanted = input.value("steer") / (1 + math.abs(vehicle.speed) / 15)
  vehicle.steer = vehicle.steer + math.clamp(wanted - vehicle.steer, -4 * dt, 4 * dt)

  -- On its roof, the handbrake rolls it over.
  local up = self.entity.Transform.rotation * vec3(0, 1, 0)
  if up.y < 0.3 and input.pressed("handbrake") then
    physics.impulse(self.entity, vec3(0, 6000, 0))
    physics.angular_impulse(self.entity, self.entity.Transform.rotation * vec3(0, 0, 1300))
  end
end

function Car:on_events(events)
  for _, event in ipairs(events) do
    if event.type == "Collision" and event.impulse > CRASH and self:is_driven() then
      input.rumble(math.min(event.impulse / 3000, 1), 0.2)
    end
  end
end

function Car:update()
  if self:is_driven() then
    local vehicle = self.entity.Vehicle
    local gear = vehicle.gear < 0 and "R" or vehicle.gear == 0 and "N" or vehicle.gear
    draw.text(("%3.0f km/h    gear %s"):format(math.abs(vehicle.speed) * 3.6, gear), vec2(0.76, 0.84), 32)
  end
end

return Car
