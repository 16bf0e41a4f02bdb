orrery_module(
  PUBLIC orrery::play
  PRIVATE orrery::diagnostics orrery::ipc orrery::jobs orrery::json orrery::platform orrery::time
          orrery::toolkit)
