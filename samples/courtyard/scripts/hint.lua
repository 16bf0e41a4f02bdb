-- Shows a line of text while the player is in this trigger, until its planet is collected.
local Hint = { state = { text = "", planet = no_entity } }

function Hint:on_events(events)
  for _, event in ipairs(events) do
    if event.other and event.other.Character then
      local wanted = event.type == "TriggerEntered" and not self.state.planet.Script.state.collected
      world.find("Hint").UiWidget.visible = wanted
      if wanted then
        world.find("Hint").UiLabel.text = self.state.text
        log.info(self.state.text)
      end
    elseif event.type == "Message" and event.data == self.state.planet.name then
      world.find("Hint").UiWidget.visible = false
    end
  end
end

return Hint
