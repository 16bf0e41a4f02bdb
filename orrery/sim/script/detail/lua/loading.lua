-- Loads a script, and the files that it imports, into the sandbox.

local helpers = ...
local contents, copy, freeze, refuse = helpers.contents, helpers.copy, helpers.freeze, helpers.refuse

helpers.callbacks = { "on_create", "fixed_update", "system", "on_events", "on_destroy", "update", "migrate" }

local function after(_, ...)
  internal["script.after"](...)
end

local function refuse_self_write(_, key)
  refuse(("cannot set self.%s: it would not survive this callback"):format(key),
    ("Keep it in self.state.%s."):format(key))
end

-- The engine looks methods up raw, so those that a frozen class inherits are copied too.
local function add_methods(methods, class)
  local meta = debug.getmetatable(contents(class))
  local base = meta and rawget(meta, "__index")
  return copy(type(base) == "table" and add_methods(methods, base) or methods, contents(class))
end

local function check_callbacks(script)
  for _, callback in ipairs(helpers.callbacks) do
    for name, value in next, script do
      local plain = type(name) == "string" and name:lower():gsub("_", "")
      if plain == callback:gsub("_", "") and script[callback] == nil and type(value) == "function" then
        refuse(("'%s' would never be called"):format(name), ("Name it '%s'."):format(callback))
      end
    end
  end
end

-- Runs a file's top level, with globals of its own. `loading` is what one script has imported so
-- far: each script has its own copy of a file, so that none can reach another through it.
local function run_file(chunk, path, loading)
  local environment = copy(helpers.globals, {})
  environment._G = environment
  environment.require = function(name)
    if loading.over then
      refuse("a file can be imported only while a script is being loaded", "Move require to the top of the file.")
    end
    local found, code = engine.import(path, name)
    if loading.results[found] == false then
      refuse(("'%s' imports itself, by way of this file"):format(found), "Move what both need into a third file.")
    end
    return loading.results[found] or freeze(run_file(code, found, loading))
  end
  debug.setupvalue(chunk, 1, environment)
  loading.results[path] = false
  local result = chunk()
  if type(result) ~= "table" then
    refuse(path == loading.path and "the script returns no table" or ("'%s' returns no table"):format(path),
      "End it with 'return Name', where Name has the callbacks.")
  end
  loading.results[path] = result
  table.insert(loading.files, { path = path, result = result, environment = freeze(environment) })
  return result
end

-- Returns a script's methods, the metatable for `self`, its default state, and what else it declares.
function helpers.load(chunk, path)
  local loading = { path = path, results = {}, files = {} }
  local script = run_file(chunk, path, loading)
  loading.over = true
  check_callbacks(script)
  freeze(script)
  for _, file in ipairs(loading.files) do
    helpers.watch(file.path, file.result, file.environment)
  end
  local methods = setmetatable(add_methods({ after = after }, script), { __index = script })
  local names = {}
  for name, value in next, methods do
    names[#names + 1] = type(name) == "string" and type(value) == "function" and name or nil
  end
  local function data(value)
    return type(value) ~= "function" and value or nil
  end
  return methods, { __index = methods, __newindex = refuse_self_write, __metatable = "self" }, script.state,
    { methods = names, version = data(script.version), query = data(script.query) }
end
