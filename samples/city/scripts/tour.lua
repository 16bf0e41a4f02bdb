-- Flies the camera down an avenue, along the street, and back over the roofs. The render benchmark
-- follows the same path.
local Tour = {}

local seconds_a_leg = 5
-- Where the camera is, and what it looks at.
local stops = {
  { vec3(38, 74, 262), vec3(20, 28, 5) },
  { vec3(33, 24, 160), vec3(30, 10, 0) },
  { vec3(32, 4, 55), vec3(32, 9, -100) },
  { vec3(31, 7, -30), vec3(24, 22, -200) },
  { vec3(32, 90, -125), vec3(-90, 60, -160) },
  { vec3(-70, 215, -190), vec3(-20, 40, 40) },
  { vec3(-210, 230, 90), vec3(30, 30, -20) },
  { vec3(10, 180, 340), vec3(0, 30, 0) },
}

-- A Catmull-Rom spline through one part of the stops.
local function along(part, leg, t)
  local function at(offset)
    return stops[(leg + offset) % #stops + 1][part]
  end
  local a, b, c, d = at(-1), at(0), at(1), at(2)
  return b + ((c - a) + (a * 2 - b * 5 + c * 4 - d + ((b - c) * 3 + d - a) * t) * t) * (t / 2)
end

function Tour:fixed_update()
  local legs = world.time() / seconds_a_leg
  local leg = math.floor(legs)
  local position = along(1, leg, legs - leg)
  self.entity.Transform = {
    position = position,
    rotation = quat.look_along(along(2, leg, legs - leg) - position, vec3(0, 1, 0)),
  }
end

return Tour
