orrery_program(orrery orrery::cli)
add_dependencies(orrery orrery-asset-worker)
