-- Runs before the files that Luau shares with Lua, in place of freezing.lua.

local helpers = ...

local function refuse(message: string, hint: string)
  error(`{message}\nhint: {hint}`, 0)
end

-- Freezing. A script's own table.freeze goes one level deep, so this keeps its own record.

local frozen = setmetatable({}, { __mode = "k" })

local function contents(t: any): any
  return frozen[t] and t
end

local function freeze(t: any): any
  if type(t) == "buffer" then
    refuse("a buffer cannot be made read-only, so it cannot be in a global or in what a file returns",
      "Make it where it is used. In state, keep bytes(buffer.tostring(it)).")
  elseif type(t) == "table" and not frozen[t] then
    frozen[t] = true
    debug.make_read_only(t)
    for _, value in next, t do
      freeze(value)
    end
    freeze(debug.getmetatable(t))
  end
  return t
end

-- What the shared files use of Lua 5.4, whose globals are a function's first upvalue.

function debug.setupvalue(chunk: () -> ...any, _: number, environment: {})
  setfenv(chunk, environment)
end

function math.tointeger(value: any): number?
  local number = tonumber(value)
  return if number and number % 1 == 0 then number else nil
end

-- `for k, v in t` arrives as `for k, v in __iterate(t)`, and goes in the order of pairs.

local function iterate(...: any): ...any
  local t = ...
  local meta = type(t) == "table" and debug.getmetatable(t)
  if type(t) ~= "table" or (meta and (rawget(meta, "__iter") or rawget(meta, "__call"))) then
    return ...
  end
  local count = 0
  for key in t do
    count += 1
    if key ~= count then
      return helpers.globals.pairs(t)
    end
  end
  -- A list needs no sorting.
  local at = 0
  return function(): ...any
    while at < count do
      at += 1
      local item = if meta then rawget(t, at) else t[at]
      if item ~= nil then
        return at, item
      end
    end
    return nil
  end
end

function helpers.adapt_globals(globals: { [string]: any })
  globals.__iterate, globals.int64 = iterate, boxes.int64
  globals.bit32, globals.buffer, globals.typeof, globals.unpack = bit32, buffer, typeof, unpack
  -- foreach goes in the machine's own order, and no other language has this noise.
  globals.table.foreach, globals.math.noise, globals.math.tointeger = nil, nil, nil
end

helpers.freeze, helpers.contents, helpers.refuse = freeze, contents, refuse
