-- A menu that silences the game's actions, and lets the player choose how to jump.
local Menu = {}

function Menu:fixed_update(dt)
  if input.pressed("menu") then
    if input.context() == "menu" then
      input.pop_context()
    else
      input.push_context("menu")
    end
  elseif input.pressed("rebind") then
    input.rebind("jump")
  elseif input.pressed("defaults") then
    input.reset_bindings()
  end

  local text = ""
  if input.rebinding() then
    text = "Press a key or a button to jump with"
  elseif input.context() == "menu" then
    text = "Jump:  " .. table.concat(input.bindings("jump"), ",  ")
      .. "\n\nEnter or West  changes it\nBackspace or North  puts it back\nEscape or Start  plays on"
  end
  if self.entity.Text.text ~= text then
    self.entity.Text.text = text
    log.debug("Menu: " .. (text:match("^[^\n]+") or "closed"))
  end
end

return Menu
