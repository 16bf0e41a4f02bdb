orrery_program(orrery-launcher orrery::launcher orrery::platform)
add_dependencies(orrery-launcher orrery-editor)
