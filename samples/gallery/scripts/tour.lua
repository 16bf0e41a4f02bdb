-- Takes the camera in and out of each room, or holds it in one. The benchmark follows this path.
local Tour = { state = { room = 0, ticks = 0, touring = true } }

local ticks_between_rooms = 60
local ticks_in_a_room = 240
local up = vec3(0, 1, 0)
-- In a room's own space, where the door is towards +Z.
local outside, inside, exhibit = vec3(0, 1.7, 7.3), vec3(0, 1.7, 3.1), vec3(0, 1.1, -1)

local function ease(t)
  t = math.max(0, math.min(t, 1))
  return t * t * (3 - 2 * t)
end

-- Where the camera is and how it is turned, from 0 in the court to 1 inside.
local function pose(room, depth, aside)
  local turn = room.Transform.rotation
  local position = outside + (inside - outside) * depth + vec3(aside, 0, 0)
  return room.Transform.position + turn * position, turn * quat.look_along(exhibit - position, up)
end

local function toured(rooms, number, ticks)
  local room = rooms[number + 1]
  if ticks < ticks_between_rooms then
    local from, before = pose(rooms[(number - 1) % #rooms + 1], 0, 0)
    local to, after = pose(room, 0, 0)
    local part = ease(ticks / ticks_between_rooms)
    return from + (to - from) * part, before:lerp(after, part)
  end
  local part = (ticks - ticks_between_rooms) / ticks_in_a_room
  local sway = math.sin(2 * math.pi * ease(2 * part - 0.5))
  return pose(room, ease(4 * part) - ease(4 * part - 3), 0.7 * sway)
end

function Tour:fixed_update()
  local state, rooms = self.state, world.find("Rooms").children
  local step = (input.pressed("next") and 1 or 0) - (input.pressed("previous") and 1 or 0)
  if step ~= 0 or input.pressed("tour") then
    state.touring = step == 0 and not state.touring
    state.ticks = ticks_between_rooms + ticks_in_a_room // 2
  elseif state.touring then
    state.ticks = (state.ticks + 1) % (ticks_between_rooms + ticks_in_a_room)
    step = state.ticks == 0 and 1 or 0
  end
  state.room = (state.room + step) % #rooms
  local position, rotation = toured(rooms, state.room, state.ticks)
  self.entity.Transform = { position = position, rotation = rotation }
  world.find("Caption").Text.text = rooms[state.room + 1].name
end

return Tour
