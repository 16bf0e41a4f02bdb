orrery_program(orrery-editor orrery::editor orrery::platform)
add_dependencies(orrery-editor orrery orrery-runtime)
