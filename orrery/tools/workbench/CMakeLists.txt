orrery_module(
  PUBLIC orrery::modelling orrery::runtime orrery::sprites orrery::toolkit
  PRIVATE orrery::animation orrery::behavior orrery::control orrery::diagnostics orrery::gameplay
          orrery::input orrery::json orrery::mind orrery::nav orrery::particles orrery::physics orrery::platform
          orrery::replay orrery::rules orrery::sound orrery::streaming orrery::terrain orrery::time)
