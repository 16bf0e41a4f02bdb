-- Read-only tables, which Lua 5.4 lacks. A frozen table is emptied into a hidden one that it reads from.

local helpers = ...

local function refuse(message, hint)
  error(message .. "\nhint: " .. hint, 0)
end

local function contents(t)
  local meta = debug.getmetatable(t)
  return meta and rawget(meta, "__contents")
end

local function refuse_write(_, key)
  refuse(
    ("cannot set '%s': the table is read-only"):format(type(key) == "string" and key or type(key)),
    "Keep what changes in self.state, change it in fixed_update, and declare temporaries local."
  )
end

local function is_metamethod(key)
  return type(key) == "string" and key:sub(1, 2) == "__"
end

local function freeze(t)
  if type(t) ~= "table" or contents(t) then
    return t
  end
  local own, hidden, meta = debug.getmetatable(t), {}, {}
  for key, value in next, own or {} do
    meta[key] = is_metamethod(key) and value or nil
  end
  for key, value in next, t do
    hidden[key] = value
    -- Lua reads a metatable raw, so a table that is one must keep its metamethods.
    rawset(t, key, is_metamethod(key) and value or nil)
  end
  meta.__contents, meta.__index, meta.__newindex = hidden, hidden, refuse_write
  meta.__len = meta.__len or function() return rawlen(hidden) end
  meta.__metatable = own or "frozen"
  debug.setmetatable(hidden, own)
  debug.setmetatable(t, meta)
  for _, value in next, hidden do
    freeze(value)
  end
  freeze(own)
  return t
end

helpers.freeze, helpers.contents, helpers.refuse = freeze, contents, refuse
