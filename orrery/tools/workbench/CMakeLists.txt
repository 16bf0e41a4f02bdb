orrery_module(
  PUBLIC orrery::runtime orrery::sprites orrery::toolkit
  PRIVATE orrery::control orrery::diagnostics orrery::json orrery::physics orrery::platform
          orrery::sound orrery::time
          orrery::animation orrery::particles orrery::streaming orrery::terrain)
