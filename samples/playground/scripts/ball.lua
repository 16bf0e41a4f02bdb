-- Goes away after a while.
local Ball = {}

function Ball:on_create()
  self:after(8, "vanish")
end

function Ball:vanish()
  self.entity:despawn()
end

return Ball
