orrery_module(
  PUBLIC orrery::native orrery::play
  PRIVATE orrery::diagnostics orrery::ipc orrery::jobs orrery::json orrery::loader orrery::platform
          orrery::time orrery::toolkit)
