orrery_module(
  COLD "/(compile_steps|language|parser|scope|typing)\\.cpp$"
  PUBLIC orrery::scene PRIVATE orrery::input orrery::json orrery::log)
