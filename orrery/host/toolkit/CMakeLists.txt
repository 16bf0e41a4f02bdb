orrery_module(
  PUBLIC orrery::play
  PRIVATE orrery::catalog orrery::control orrery::guide orrery::scenario orrery::sweep
          orrery::training orrery::workspace)
