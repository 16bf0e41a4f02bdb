local Counter = { state = { count = 0 } }

function Counter:fixed_update()
  self.state.count = self.state.count + 1 -- the step
end

return Counter
