orrery_module(
  PUBLIC orrery::session
  PRIVATE orrery::ipc orrery::json orrery::logic orrery::native orrery::platform orrery::scenario
          orrery::script orrery::time)
