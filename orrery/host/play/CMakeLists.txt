orrery_module(
  PUBLIC orrery::gpu orrery::netplay orrery::replay orrery::render orrery::window
  PRIVATE orrery::animation orrery::audio orrery::cook orrery::gui orrery::input orrery::jobs orrery::json
          orrery::particles orrery::physics orrery::platform orrery::player orrery::scene orrery::script orrery::time
          orrery::sprites orrery::ui)
