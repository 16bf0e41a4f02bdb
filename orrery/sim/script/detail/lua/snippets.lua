-- What tools ask of the sandbox: to run a snippet, and to look a script over.

local helpers = ...

local function sorted_names(t)
  local names = {}
  for key in next, t do
    names[#names + 1] = type(key) == "string" and key or nil
  end
  table.sort(names)
  return names
end

-- A snippet may set globals of its own. Reading one that nothing has set is a slip, not a nil.
local strict = {
  __metatable = "globals",
  __index = function(_, name)
    local value = helpers.globals[name]
    if value == nil then
      local hint = engine.suggest(tostring(name), sorted_names(helpers.globals))
      helpers.refuse(("there is no variable '%s'"):format(name),
        hint:find("^Did") and hint or 'Start from the world, as in world.find("Game").Script.state.')
    end
    return value
  end,
}

function helpers.evaluate(chunk)
  debug.setupvalue(chunk, 1, setmetatable({}, strict))
  return chunk()
end

-- For the debugger. Each of a frame's variables is in a list of one.
function helpers.evaluate_among(variables, chunk)
  local function find(_, name)
    if variables[name] then
      return variables[name][1]
    end
    return variables._ENV and variables._ENV[1][name] or strict.__index(nil, name)
  end
  debug.setupvalue(chunk, 1, setmetatable({}, { __index = find, __metatable = "globals" }))
  return chunk()
end

-- A missing key of a frozen table is still nil, but the engine hears of it.
function helpers.note_keys(t, label)
  local hidden = helpers.contents(t)
  debug.getmetatable(t).__index = function(_, key)
    local value = hidden[key]
    if type(key) == "string" then
      internal["snippet.note_key"](label, key, value == nil and engine.suggest(key, sorted_names(hidden)) or nil)
    end
    if type(value) == "table" then
      helpers.note_keys(value, type(key) == "string" and label .. "." .. key or label .. "[]")
    end
    return value
  end
end

-- Functions that are named nearly as a callback is, and that the script does not mention again.
function helpers.misspelt_callbacks(methods, text)
  local found = {}
  for _, name in ipairs(sorted_names(methods)) do
    local hint = engine.suggest(name, helpers.callbacks)
    local meant = hint:match("^Did you mean '(.*)'")
    if meant and meant ~= name and type(methods[name]) == "function" and name:find("^[%w_]+$")
      and select(2, text:gsub("%f[%w_]" .. name .. "%f[^%w_]", "")) == 1 then
      found[#found + 1] = { name = name, hint = hint, line = debug.getinfo(methods[name], "S").linedefined }
    end
  end
  return found
end
