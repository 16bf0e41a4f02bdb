-- Adds `physics` and `physics2d` to what scripts see: the commands of those groups, with vectors in
-- their results.

local helpers = ...
local call, unpack = engine.call, table.unpack

local function library(group, vector)
  local function with_vectors(hits)
    for _, hit in ipairs(hits) do
      hit.point, hit.normal = vector(unpack(hit.point)), vector(unpack(hit.normal))
    end
    return hits
  end

  local function ask(verb, params, options)
    if options ~= nil and type(options) ~= "table" then
      helpers.refuse("a query's options must be a table", "Write them like { mask = { 'ground' } }.")
    end
    for key, value in next, options and (helpers.contents(options) or options) or {} do
      params[key] = value
    end
    return with_vectors(call(group .. verb, params).hits)
  end

  return {
    raycast = function(origin, direction, distance, options)
      return ask(".raycast", { origin = origin, direction = direction, distance = distance }, options)[1]
    end,
    raycast_all = function(origin, direction, distance, options)
      return ask(".raycast", { origin = origin, direction = direction, distance = distance, limit = 100 }, options)
    end,
    shape_cast = function(collider, origin, direction, distance, options)
      local params = { collider = collider, origin = origin, direction = direction, distance = distance }
      return ask(".shape_cast", params, options)[1]
    end,
    overlap = function(collider, position, options)
      return ask(".overlap", { collider = collider, position = position }, options)
    end,
    batch = function(queries)
      local results = call(group .. ".batch", queries)
      for _, lists in next, results do
        for index = 1, #lists do
          with_vectors(lists[index])
        end
      end
      return results
    end,
    impulse = function(entity, impulse, point)
      call(group .. ".impulse", { entity = entity, impulse = impulse, point = point })
    end,
    angular_impulse = function(entity, impulse) call(group .. ".impulse", { entity = entity, angular = impulse }) end,
    force = function(entity, force, point) call(group .. ".force", { entity = entity, force = force, point = point }) end,
    torque = function(entity, torque) call(group .. ".force", { entity = entity, torque = torque }) end,
    mass = function(entity)
      local result = call("physics.mass", { entity = entity })
      return result.mass, vector(unpack(result.center))
    end,
  }
end

helpers.globals.physics = helpers.freeze(library("physics", vectors.vec3))
helpers.globals.physics2d = helpers.freeze(library("physics2d", vectors.vec2))
