orrery_module(
  PUBLIC orrery::scene orrery::timeline orrery::project orrery::log orrery::assets
  PRIVATE orrery::gui orrery::locale orrery::player orrery::tempo
          orrery::condition orrery::cook orrery::jobs orrery::json orrery::visual orrery::model
          orrery::input orrery::script orrery::physics orrery::sound orrery::sprites
          orrery::animation orrery::particles orrery::pose orrery::streaming orrery::terrain)
