orrery_module(
  PUBLIC orrery::play
  PRIVATE orrery::condition orrery::input orrery::jobs orrery::json orrery::script orrery::time)
