orrery_module(
  COLD "/(commands|components|debug_lines|doubts|module)\\.cpp$"
  PUBLIC orrery::logic PRIVATE orrery::jobs orrery::overlay orrery::physics)
