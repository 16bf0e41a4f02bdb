-- Hears the baskets of every language.

local Total = { state = { caught = 0 } }

function Total:on_events(events)
  for _, event in ipairs(events) do
    if event.type == "Message" and event.name == "caught" then
      self.state.caught = self.state.caught + 1
    end
  end
  self.entity.Text.text = self.state.caught .. " stars caught"
end

return Total
