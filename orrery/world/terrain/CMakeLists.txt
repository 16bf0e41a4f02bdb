orrery_module(
  COLD "/(brush_commands|foliage|ground_commands|module|terrain)\\.cpp$"
  PUBLIC orrery::scene PRIVATE orrery::assets orrery::commands)
