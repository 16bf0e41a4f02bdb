orrery_module(
  PUBLIC orrery::assets orrery::platform orrery::project orrery::reflect
  PRIVATE orrery::json orrery::script orrery::session orrery::sprites orrery::text
          orrery::visual)
