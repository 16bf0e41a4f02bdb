orrery_module(
  COLD "/(content|desync|guest|host|netplay|options|side|status)\\.cpp$"
  PUBLIC orrery::net orrery::session orrery::transport
  PRIVATE orrery::gameplay orrery::gui orrery::input orrery::jobs orrery::json orrery::nav orrery::particles
          orrery::physics orrery::player orrery::pose orrery::replay orrery::script orrery::sound
          orrery::time orrery::visual)
