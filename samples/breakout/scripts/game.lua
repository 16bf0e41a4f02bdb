-- The rules: the score, the lives, and the phase, which is "serve", "play", "won" or "lost".
local Game = { state = { phase = "serve", score = 0, lives = 3 } }

local LIVES = 3
local SCREENS = {
  serve = { banner = "", prompt = "Space serves. The arrows, or A and D, steer." },
  play = { banner = "", prompt = "" },
  won = { banner = "You win!", prompt = "Press R to play again", color = vec4(0.4, 1, 0.5, 1) },
  lost = { banner = "Game over", prompt = "Press R to play again", color = vec4(1, 0.3, 0.3, 1) },
}

function Game:on_create()
  self:show()
  log.info("Space serves")
end

function Game:fixed_update()
  if input.pressed("restart") then
    self.state.score, self.state.lives = 0, LIVES
    self:enter("serve", "restarted")
  elseif self.state.phase == "serve" and input.pressed("serve") then
    self:enter("play", "served")
  end
end

function Game:on_events(events)
  local state = self.state
  for _, event in ipairs(events) do
    if state.phase == "play" and event.name == "broken" then
      state.score = state.score + event.data.points
      if #world.find("Wall").children == 0 then
        self:enter("won", "won")
      end
    elseif state.phase == "play" and event.name == "missed" then
      state.lives = state.lives - 1
      if state.lives == 0 then
        self:enter("lost", "lost")
      else
        self:enter("serve", "next_ball")
      end
    end
  end
  self:show()
end

function Game:enter(phase, message)
  self.state.phase = phase
  world.send(message)
  log.info(string.format("%s: score %d, lives %d", message, self.state.score, self.state.lives))
end

function Game:show()
  local state, screen = self.state, SCREENS[self.state.phase]
  world.find("Score").Text.text = string.format("Score  %d", state.score)
  world.find("Lives").Text.text = string.format("Lives  %d", state.lives)
  world.find("Banner").Text = { text = screen.banner, color = screen.color }
  world.find("Prompt").Text.text = screen.prompt
end

return Game
