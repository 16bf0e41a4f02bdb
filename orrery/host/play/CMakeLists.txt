orrery_module(
  PUBLIC orrery::gpu orrery::replay orrery::render orrery::window
  PRIVATE orrery::cook orrery::input orrery::jobs orrery::physics orrery::platform orrery::scene orrery::script
          orrery::sprites orrery::time)
