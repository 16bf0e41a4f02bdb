-- Adds `input` to what scripts see. Each function takes a player last.

local helpers = ...
local call = engine.call

local function action_part(index)
  return function(name, player) return (select(index, engine.action(name, player))) end
end

local function state_of(player)
  return call("input.get", { player = player })
end

helpers.globals.input = helpers.freeze {
  value = action_part(1), held = action_part(2), pressed = action_part(3), released = action_part(4),
  players = function() return state_of().players end,
  has_gamepad = function(player) return state_of(player).has_gamepad end,
  context = function(player)
    local stack = state_of(player).contexts
    return stack[#stack]
  end,
  push_context = function(name, player) call("input.push_context", { context = name, player = player }) end,
  pop_context = function(name, player) call("input.pop_context", { context = name, player = player }) end,
  rumble = function(strength, seconds, player)
    local low, high = strength, strength
    if type(strength) == "userdata" then
      low, high = strength.x, strength.y
    end
    call("input.rumble", { low = low, high = high, seconds = seconds, player = player })
  end,
  bindings = function(action, player) return call("input.bindings", { action = action, player = player }).controls end,
  rebind = function(action, slot, player) call("input.rebind", { action = action, slot = slot, player = player }) end,
  rebinding = function(player) return state_of(player).rebinding end,
  cancel_rebind = function(player) call("input.rebind", { player = player }) end,
  reset_bindings = function(action, player) call("input.request_reset", { action = action, player = player }) end,
}
