-- Finds the state that Lua gives no way to forbid: a script's top-level locals. The sync test asks
-- once a replay has gone differently, to name the cause.

local helpers = ...

local watched = {}

-- A flat picture of a value and all that it holds, to compare with a later one.
local function picture(value, into)
  if type(value) == "table" and not into[value] and not helpers.contents(value) then
    local fields = {}
    into[value] = fields
    for key, inner in next, value do
      fields[key] = inner
      picture(inner, into)
    end
  elseif type(value) == "buffer" then
    into[value] = buffer.tostring(value)
  end
  return into
end

local function differs(t, fields)
  if type(t) == "buffer" then
    return buffer.tostring(t) ~= fields
  end
  for key, value in next, t do
    if not rawequal(fields[key], value) then
      return true
    end
  end
  for key in next, fields do
    if rawget(t, key) == nil then
      return true
    end
  end
  return false
end

local function visit(value, path, seen)
  if (type(value) ~= "table" and type(value) ~= "function") or seen[value] then
    return
  end
  seen[value] = true
  if type(value) == "table" then
    for _, inner in next, helpers.contents(value) or value do
      visit(inner, path, seen)
    end
    visit(debug.getmetatable(helpers.contents(value) or value), path, seen)
  elseif debug.getinfo(value, "S").source == "@" .. path then
    for index = 1, debug.getinfo(value, "u").nups do
      local name, held = debug.getupvalue(value, index)
      watched[#watched + 1] = {
        label = ("local '%s' in %s"):format(name, path),
        owner = value, index = index, value = held, tables = picture(held, {}),
      }
      visit(held, path, seen)
    end
  end
end

function helpers.watch(path, ...)
  visit({ ... }, path, {})
end

function helpers.hidden_state()
  local labels = {}
  for _, variable in ipairs(watched) do
    local changed = not rawequal(select(2, debug.getupvalue(variable.owner, variable.index)), variable.value)
    for t, fields in next, variable.tables do
      changed = changed or differs(t, fields)
    end
    labels[#labels + 1] = changed and variable.label or nil
  end
  return labels
end
