orrery_module(
  COLD "/(catalogue|compiled|module|unit_commands)\\.cpp$"
  PUBLIC orrery::logic
  PRIVATE orrery::input orrery::nav orrery::overlay orrery::physics orrery::visual)
