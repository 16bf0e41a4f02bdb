-- Builds the globals that scripts see.
--
-- Nothing that a script can reach may depend on the machine, on an address, or on what this virtual
-- machine ran before. So there is no io, os, debug, load, collectgarbage or coroutine, and whatever
-- Lua leaves to chance is replaced here. Luau runs this file too, and those that follow it.

local helpers = ...
local contents, freeze, refuse = helpers.contents, helpers.freeze, helpers.refuse

-- Order. Lua's own depends on addresses, and its sort on the clock.

local function merge_sort(list, less)
  local count, from, to = #list, table.move(list, 1, #list, 1, {}), {}
  local width = 1
  while width < count do
    for left = 1, count, 2 * width do
      local middle, right = math.min(left + width, count + 1), math.min(left + 2 * width, count + 1)
      local i, j = left, middle
      for k = left, right - 1 do
        if j < right and (i >= middle or less(from[j], from[i])) then
          to[k], j = from[j], j + 1
        else
          to[k], i = from[i], i + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  table.move(from, 1, count, 1, list)
end

local ranks = { number = 1, string = 2, boolean = 3, entity = 4 }

local function rank(key)
  return ranks[type(key) == "userdata" and getmetatable(key) or type(key)]
    or refuse("a table with a table, a vector or a function for a key has no order",
      "Use strings, numbers or entities for keys, or keep a list.")
end

local function key_less(a, b)
  local left, right = rank(a), rank(b)
  if left ~= right then
    return left < right
  elseif left == ranks.boolean then
    return b and not a
  end
  return a < b
end

local function sorted_next(t, previous)
  t = contents(t) or t
  local first
  for key in next, t do
    if (previous == nil or key_less(previous, key)) and (first == nil or key_less(key, first)) then
      first = key
    end
  end
  return first, rawget(t, first)
end

local function sorted_pairs(t)
  local meta = debug.getmetatable(t)
  if meta and rawget(meta, "__pairs") then
    return rawget(meta, "__pairs")(t)
  end
  t = contents(t) or t
  local keys, at = {}, 0
  for key in next, t do
    keys[#keys + 1] = key
  end
  table.sort(keys, key_less)
  return function()
    repeat
      at = at + 1
    until keys[at] == nil or rawget(t, keys[at]) ~= nil
    return keys[at], rawget(t, keys[at])
  end
end

-- Text, with no addresses in it.

local shows_address = { table = true, ["function"] = true, buffer = true }

local function plain_tostring(value)
  local kind, meta = type(value), debug.getmetatable(value)
  if shows_address[kind] and not (meta and rawget(meta, "__tostring")) then
    return kind
  end
  return tostring(value)
end

local raw_format = string.format

local function plain_format(pattern, ...)
  if tostring(pattern):gsub("%%%%", ""):find("%%[-+ #%d.]*p") then
    refuse("%p would print an address", "Use %s.")
  end
  local values = table.pack(...)
  for i = 1, values.n do
    values[i] = shows_address[type(values[i])] and plain_tostring(values[i]) or values[i]
  end
  return raw_format(pattern, table.unpack(values, 1, values.n))
end

local function logger(severity)
  return function(...)
    local words = table.pack(...)
    for i = 1, words.n do
      words[i] = plain_tostring(words[i])
    end
    internal["log.write"](severity, table.concat(words, " "), engine.line())
  end
end

-- Mathematics.

-- `a ^ b` arrives as `a ^ __pow ^ b`: the right half wraps b, and the left half uses it.
local exponent = {
  __pow = function(base, wrapped)
    local power = wrapped[1]
    if tonumber(base) and tonumber(power) then
      return scalar.pow(base, power)
    end
    return base ^ power
  end,
}
local power_router = setmetatable({}, {
  __pow = function(_, power) return setmetatable({ power }, exponent) end,
})

local function random(low, high)
  if low == nil then
    return functions["random.number"]()
  elseif high == nil then
    low, high = 1, low
  end
  low, high = math.tointeger(low), math.tointeger(high)
  if not (low and high and low <= high) then
    refuse("math.random needs whole numbers, the lower one first", "Write math.random(1, 6).")
  end
  return functions["random.integer"](low, high)
end

-- A change of false leaves the key out.
local function copy(from, changes)
  local result = {}
  for key, value in next, from do
    result[key] = value
  end
  for key, value in next, changes do
    result[key] = value or nil
  end
  return result
end

local globals = {
  assert = assert, error = error, getmetatable = getmetatable, ipairs = ipairs, pcall = pcall,
  rawequal = rawequal, select = select, tonumber = tonumber, type = type, utf8 = utf8,
  _VERSION = _VERSION,
  next = sorted_next, pairs = sorted_pairs, print = logger(1), tostring = plain_tostring,
  __pow = power_router,

  setmetatable = function(t, meta)
    if type(meta) == "table" and (rawget(meta, "__gc") or rawget(meta, "__mode")) then
      refuse("__gc and __mode depend on when memory is collected", "Remove it.")
    elseif type(meta) == "table" and rawget(meta, "__pow") then
      refuse("^ works only on numbers, so __pow would not be called properly", "Use a method.")
    end
    return setmetatable(t, meta)
  end,
  string = copy(string, { format = plain_format, dump = false }),
  table = copy(table, {
    sort = function(list, less) merge_sort(list, less or function(a, b) return a < b end) end,
  }),
  math = copy(math, {
    sin = scalar.sin, cos = scalar.cos, tan = scalar.tan, asin = scalar.asin, acos = scalar.acos,
    exp = scalar.exp, pow = scalar.pow, random = random,
    cosh = false, sinh = false, tanh = false, log10 = false,
    atan = function(y, x) return scalar.atan2(y, x or 1) end,
    atan2 = scalar.atan2,
    log = function(x, base)
      if not base then
        return scalar.log(x)
      end
      local power = scalar.log(x) / scalar.log(base)
      local whole = (power + 0.5) // 1
      return scalar.pow(base, whole) == x and whole or power
    end,
    clamp = function(x, low, high) return math.max(low, math.min(high, x)) end,
    randomseed = function()
      refuse("a script cannot set the seed", "The world has one: give --seed to orrery run.")
    end,
  }),

  vec2 = vectors.vec2, vec3 = vectors.vec3, vec4 = vectors.vec4, color = vectors.color,
  matrix = boxes.matrix, bytes = boxes.bytes, asset = boxes.asset, uint64 = boxes.uint64, no_entity = no_entity,
  quat = setmetatable(
    { axis_angle = vectors.axis_angle, euler = vectors.euler, look_along = vectors.look_along },
    { __call = function(_, ...) return vectors.quat(...) end }
  ),
}

for name, native in next, functions do
  local group, verb = name:match("(.*)%.(.*)")
  globals[group] = globals[group] or {}
  globals[group][verb] = native
end
-- As print does, these take any number of values.
globals.log = { debug = logger(0), info = logger(1), warning = logger(2), error = logger(3) }

if helpers.adapt_globals then
  helpers.adapt_globals(globals)
end

-- ("%s"):format(t) must find the safe functions too.
getmetatable("").__index = copy(globals.string, {})
getmetatable("").__metatable = "string"
for _, library in next, globals do
  freeze(library)
end

helpers.copy, helpers.globals = copy, globals
