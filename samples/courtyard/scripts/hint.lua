-- Shows a line of text while the player is in this trigger, until its planet is collected.
local Hint = { state = { text = "", planet = no_entity } }

function Hint:on_events(events)
  for _, event in ipairs(events) do
    if event.other and event.other.Character then
      local wanted = event.type == "TriggerEntered" and not self.state.planet.Script.state.collected
      world.find("Hint").Text.text = wanted and self.state.text or ""
      if wanted then
        log.info(self.state.text)
      end
    elseif event.type == "Message" and event.data == self.state.planet.name then
      world.find("Hint").Text.text = ""
    end
  end
end

return Hint
