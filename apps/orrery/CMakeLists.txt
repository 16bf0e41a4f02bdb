orrery_program(orrery orrery::cli orrery::platform)
add_dependencies(orrery orrery-asset-worker orrery-crash-handler orrery-gpu-probe
                 orrery-script-host orrery-bridge orrery-game)
