--!strict
-- Does what `test` names, and leaves what it saw in `result`.

local helper = require("./helper")

local Probe = { state = { test = "", given = 0 :: any, target = no_entity, result = 0 :: any } }
type This = Self<typeof(Probe.state)>

local tests: { [string]: (This) -> ...any } = {}

function tests.echo(self: This): any
  local given = self.state.given
  self.state.given = 0
  return given
end

function tests.values(self: This): any
  return {
    true, -7, uint64("18446744073709551615"), 0.1, math.huge, "né", bytes("\0\255"),
    vec2(1, 2), vec3(1, 2, 3), vec4(1, 2, 3, 4), quat(0, 0, 0, 1), color(1, 0.5, 0),
    matrix(vec3(1, 2, 3), quat(0, 0, 0, 1), vec3(2, 2, 2)), self.entity, asset("assets/notes.txt"),
    { b = { 1, 2 }, a = "x" }, helper.twice(21),
  }
end

function tests.fields(self: This): any
  local kinds = self.entity.Kinds
  local before = { kinds.ratio, kinds.label, kinds.place, kinds.mood == "calm", kinds.other == nil }
  kinds.flag = true
  kinds.count += 5
  kinds.wide = -1234567890123
  kinds.mask = uint64("9223372036854775809")
  kinds.ratio = 0.25
  kinds.exact = 0.1
  kinds.label ..= "e"
  kinds.data = bytes("\1\2")
  kinds.flat = vec2(4, 5)
  kinds.place *= 2
  kinds.turn = quat(0, 2, 0, 0)
  kinds.tint = color(0, 1, 0, 0.5)
  kinds.frame = matrix(vec3(7, 8, 9), quat(0, 0, 0, 1), vec3(1, 1, 1))
  kinds.other = self.entity
  kinds.file = asset("assets/notes.txt")
  kinds.mood = "very_cross"
  kinds.path = { vec3(1, 0, 0), vec3(0, 1, 0) }
  kinds.extra = { deep = 3 }
  return {
    before,
    {
      kinds.flag, kinds.count, kinds.wide, kinds.mask, kinds.ratio, kinds.exact, kinds.label,
      kinds.data, kinds.flat, kinds.place, kinds.turn, kinds.tint, kinds.frame, kinds.other,
      kinds.file, kinds.mood == "very_cross", kinds.path, kinds.extra,
    },
  }
end

function tests.entities(self: This): any
  self.entity.Transform.position = vec3(10, 0, 0)
  local child = world.spawn {
    name = "Child", parent = self.entity, components = { Transform = { position = vec3(0, 1, 0) } },
  }
  local seen: { any } = { child.name, child.parent == self.entity, #self.entity.children, child.world_position }
  self.entity.Transform.position = vec3(20, 0, 0)
  table.insert(seen, child.world_position)
  table.insert(seen, child.Mover ~= nil)
  child.Mover = { velocity = vec3(0, 0, 3) } :: any
  table.insert(seen, child.Mover.velocity)
  table.insert(seen, #world.with("Mover", "Transform"))
  child.Mover = nil :: any
  table.insert(seen, child.Mover ~= nil)
  child:teleport(vec3(0, 5, 0))
  table.insert(seen, child.Transform.position)
  table.insert(seen, world.find("Child") == child)
  table.insert(seen, world.find("Nobody") == nil)
  self.state.target:despawn()
  table.insert(seen, self.state.target.alive)
  return seen
end

function tests.services(self: This): any
  local hit = assert(physics.raycast(vec3(0, 9, 0), vec3(0, -1, 0)))
  log.info("from the probe")
  return {
    input.vector("move"), input.pressed("jump"), hit.name, hit.point, hit.distance,
    physics.raycast(vec3(0, 9, 0), vec3(0, 1, 0)) == nil, world.tick(), world.time(),
    random.number("dice"), random.integer(1, 1000, "dice"), assets.text("assets/notes.txt"),
    world.call("entity.get", { entity = self.entity }).name,
  }
end

function tests.maths()
  local a, b = vec3(0.1, 0.2, 0.3), vec3(-1.7, 2.9, 0.6)
  local p, q = quat.euler(0.3, 0.5, 0.7), quat.axis_angle(b, 1.1)
  local m = matrix(a, p, vec3(1, 2, 3))
  return {
    math.sin(0.7), math.cos(0.7), math.tan(0.7), math.asin(0.7), math.acos(0.7), math.exp(0.7),
    math.log(0.7), math.atan2(0.7, -0.2), math.pow(0.7, 1.3),
    a + b, a - b, a * b, a * 0.7, a / 0.7, -a, a:dot(b), a:cross(b), b:length(), b:normalized(),
    a:lerp(b, 0.3), vec2(0.1, 0.7):normalized(),
    p * q, p * b, p:inverse(), p:lerp(q, 0.3), quat.look_along(b), m * b, m * m, m:inverse(),
  }
end

-- Each of many adds to one counter, and sees what those before it wrote.
function tests.turns(self: This): any
  local kinds = self.state.target.Kinds
  kinds.count += 1
  return kinds.count
end

function tests.caught(self: This): any
  local ok, problem = pcall(function() self.entity.Kinds.count = 1001 end)
  return { ok, tostring(problem):find("at most 1000") ~= nil, self.entity.Kinds.count }
end

function tests.raise()
  helper.fail() -- the caller
end

function tests.stale(self: This): any
  return self.state.target.Transform.position -- the stale read
end

function tests.not_a_number()
  return math.log(-1)
end

function tests.spin()
  while true do end
end

function tests.hog()
  local kept = {}
  while true do kept[#kept + 1] = ("x"):rep(1000000) .. #kept end
end

function Probe.fixed_update(self: This)
  self.state.result = tests[self.state.test](self)
end

return Probe
