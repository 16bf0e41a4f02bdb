orrery_program(orrery-runtime orrery::runtime orrery::platform)
add_dependencies(orrery-runtime orrery-asset-worker orrery-crash-handler orrery-gpu-probe
                 orrery-script-host orrery-bridge)
