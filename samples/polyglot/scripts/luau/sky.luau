--!strict
-- Drops stars, moves them all as one system, and keeps the score.

local rules = require("./rules")

local Sky = {
  state = { board = 0, title = "", tint = color(1, 1, 1), label = no_entity, score = 0 },
  query = { write = { "Transform.position" }, read = { "Star.speed", "Star.board" } },
}
type This = Self<typeof(Sky.state)>

function Sky.show_score(self: This)
  self.state.label.Text.text = `{self.state.title}\n{self.state.score}`
end

function Sky.on_create(self: This)
  Sky.show_score(self)
  self:after(0.1, "drop_star")
end

function Sky.drop_star(self: This)
  local stream = `board {self.state.board}`
  local x = (random.number(stream) * 2 - 1) * rules.half_width
  local speed = 2 + random.number(stream) * 1.5
  world.spawn {
    parent = self.entity,
    components = {
      Transform = { position = vec3(x, rules.top, 0), scale = vec3(0.35, 0.35, 0.35) },
      MeshRenderer = { mesh = "builtin:sphere", color = self.state.tint },
      Star = { speed = speed, board = self.state.board },
    },
  }
  self:after(0.5, "drop_star")
end

function Sky.system(self: This, dt: number, columns: Columns)
  local position, speed, board = columns["Transform.position"], columns["Star.speed"], columns["Star.board"]
  for i = 1, columns.count do
    if board[i] == self.state.board then
      local x, y = 3 * i - 2, 3 * i - 1
      position[x] = rules.inside(position[x] + math.sin(position[y] * 2) * dt)
      position[y] -= speed[i] * dt
    end
  end
end

function Sky.on_events(self: This, events: { Event })
  for _, event in events do
    if event.type == "Message" and event.name == "caught" and event.data == self.state.board then
      self.state.score += 1
      Sky.show_score(self)
    end
  end
end

return Sky
