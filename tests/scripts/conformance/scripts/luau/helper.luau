--!strict
local helper = {}

function helper.twice(number: number): number
  return number * 2 -- the factor
end

function helper.fail()
  error("as planned") -- the fault
end

return helper
