-- Goes from one kind of weather to the next, by itself or when asked.
local Weather = { state = { kind = 1, left = 50.0 } }

local CHANGE = 6 -- seconds
local KINDS = {
  { falls = "Pollen", lasts = 50, sun = 5, fog = 0.00009, saturation = 1, wind = vec3(3.5, 0, -1.5) },
  { falls = "Rain", lasts = 20, sun = 0.8, fog = 0.0012, saturation = 0.7, wind = vec3(9, 0, 2) },
  { falls = "Leaves", lasts = 30, sun = 3.8, fog = 0.00025, saturation = 1, wind = vec3(7, 0, -1) },
  { falls = "Snow", lasts = 20, sun = 1.2, fog = 0.002, saturation = 0.55, wind = vec3(2, 0, 0) },
}

function Weather:fixed_update(dt)
  local state = self.state
  state.left = state.left - dt
  if state.left > 0 and not input.pressed("weather") then
    return
  end
  tween.start(world.find(KINDS[state.kind].falls), "Emitter.density", 0, CHANGE / 2)
  state.kind = state.kind % #KINDS + 1
  local kind = KINDS[state.kind]
  state.left = kind.lasts
  tween.start(world.find(kind.falls), "Emitter.density", 1, CHANGE)
  tween.start(world.find("Sun"), "Sun.intensity", kind.sun, CHANGE)
  tween.start(world.find("Sky"), "Environment.fog", kind.fog, CHANGE)
  tween.start(world.find("Sky"), "PostProcess.saturation", kind.saturation, CHANGE)
  tween.start(world.find("Wind"), "Wind.velocity", kind.wind, CHANGE)
end

return Weather
