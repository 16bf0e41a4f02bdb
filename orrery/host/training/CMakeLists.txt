orrery_module(
  COLD "/(check_formulas|environment_file|environment_commands|compile_[a-z]+|spaces)\\.cpp$"
  PUBLIC orrery::play
  PRIVATE orrery::fog orrery::gameplay orrery::input orrery::jobs orrery::json orrery::logic
          orrery::physics orrery::platform orrery::script orrery::sprites)
