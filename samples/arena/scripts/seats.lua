-- A name and a colour for each player.
return {
  { name = "Red", color = color(0.9, 0.08, 0.06) },
  { name = "Blue", color = color(0.06, 0.3, 0.95) },
  { name = "Gold", color = color(0.95, 0.65, 0.04) },
  { name = "Green", color = color(0.08, 0.7, 0.15) },
  { name = "Violet", color = color(0.5, 0.14, 0.9) },
  { name = "Teal", color = color(0.03, 0.7, 0.7) },
  { name = "Orange", color = color(0.95, 0.27, 0.02) },
  { name = "Pink", color = color(0.95, 0.3, 0.55) },
}
