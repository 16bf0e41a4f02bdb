--!strict
local Counter = { version = 2, state = { total = 0, origin = 0 } }
type This = Self<typeof(Counter.state)>

function Counter.migrate(self: This, version: number, old: { [string]: any })
  self.state.total = old.count * 100
  self.state.origin = version
end

function Counter.fixed_update(self: This)
  self.state.total += 1
end

return Counter
