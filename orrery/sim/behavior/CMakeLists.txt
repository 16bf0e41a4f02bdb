orrery_module(
  COLD "/(module|tree)\\.cpp$"
  PUBLIC orrery::logic PRIVATE orrery::jobs orrery::nav orrery::script)
