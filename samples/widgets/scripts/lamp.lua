-- The widgets are bound to this state, so no code copies values to them or from them.
local Lamp = { state = { name = "Lamp", spins = true, bounces = 0, heights = {} } }

local SAMPLES = 90

function Lamp:fixed_update(dt)
  local transform, heights = self.entity.Transform, self.state.heights
  if self.state.spins then
    transform.rotation = quat.axis_angle(vec3(0, 1, 0), dt) * transform.rotation
  end
  heights[#heights + 1] = transform.position.y
  if #heights > SAMPLES then table.remove(heights, 1) end
end

function Lamp:on_events(events)
  for _, event in ipairs(events) do
    if event.type == "Message" and event.name == "bounce" then
      tween.start(self.entity, "Transform.position.y", 1, 1, { from = 1.7, ease = "bounce" })
    elseif event.type == "TweenEnded" and event.field == "Transform.position.y" then
      self.state.bounces = self.state.bounces + 1
    end
  end
end

function Lamp:update()
  local chart, line = world.find("Chart"), vec4(1, 0.5, 0.08, 1)
  paint.box(chart, vec2(0, 0), vec2(1, 1), vec4(0, 0, 0, 0.6), 8)
  local last
  for index, height in ipairs(self.state.heights) do
    local point = vec2(0.95 * index / SAMPLES, 1.85 - height)
    if last then paint.line(chart, last, point, line, 3) end
    last = point
  end
  if last then paint.circle(chart, last, 5) end
end

return Lamp
