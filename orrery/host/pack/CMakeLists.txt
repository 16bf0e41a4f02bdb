orrery_module(
  PUBLIC orrery::assets orrery::platform orrery::project
  PRIVATE orrery::json orrery::reflect orrery::script orrery::session orrery::sprites orrery::text
          orrery::visual)
