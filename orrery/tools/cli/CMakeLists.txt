orrery_module(
  EXCEPTIONS
  PRIVATE orrery::catalog orrery::control orrery::cook orrery::diagnostics orrery::export
          orrery::guide orrery::jobs orrery::json orrery::loader orrery::mcp orrery::native
          orrery::pack orrery::platform orrery::scenario orrery::sweep orrery::time
          orrery::toolkit orrery::workspace)
