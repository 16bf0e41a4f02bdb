--!strict
-- What the sky and the basket agree on. Positions are from the foot of the board.

local rules = { half_width = 1.6, top = 7, reach = 0.55 }

function rules.inside(x: number): number
  return math.clamp(x, -rules.half_width, rules.half_width)
end

return rules
