orrery_module(
  PUBLIC orrery::timeline orrery::project orrery::log orrery::assets
  PRIVATE orrery::condition orrery::cook orrery::jobs orrery::json orrery::scene orrery::visual orrery::model
          orrery::input orrery::script orrery::physics)
