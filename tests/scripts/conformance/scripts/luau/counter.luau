--!strict
local Counter = { state = { count = 0 } }
type This = Self<typeof(Counter.state)>

function Counter.fixed_update(self: This)
  self.state.count += 1 -- the step
end

return Counter
