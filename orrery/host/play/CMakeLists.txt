orrery_module(
  PUBLIC orrery::gpu orrery::replay orrery::render orrery::window
  PRIVATE orrery::audio orrery::cook orrery::input orrery::jobs orrery::physics orrery::platform orrery::scene orrery::script orrery::time)
