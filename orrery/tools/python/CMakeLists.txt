orrery_module(
  PRIVATE orrery::jobs orrery::json orrery::loader orrery::native orrery::platform orrery::time
          orrery::toolkit orrery::training)
