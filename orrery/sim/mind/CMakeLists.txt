orrery_module(
  COLD "/(commands|explain|facts|inspect|mind_file|nature|components|module)\\.cpp$"
  PUBLIC orrery::logic PRIVATE orrery::jobs orrery::nav orrery::overlay orrery::physics)
