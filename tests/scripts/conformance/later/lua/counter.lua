local Counter = { version = 2, state = { total = 0, origin = 0 } }

function Counter:migrate(version, old)
  self.state.total = old.count * 100
  self.state.origin = version
end

function Counter:fixed_update()
  self.state.total = self.state.total + 1
end

return Counter
