orrery_module(
  COLD "/(commands|module|problems)\\.cpp$"
  PUBLIC orrery::pose PRIVATE orrery::log orrery::model orrery::physics)
