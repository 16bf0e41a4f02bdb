orrery_module(
  PUBLIC orrery::cook orrery::session orrery::script
  PRIVATE orrery::input orrery::json orrery::pack orrery::net orrery::physics orrery::platform orrery::scenario orrery::scene
          orrery::gui orrery::locale orrery::modelling orrery::sound orrery::sprites orrery::text)
