orrery_program(orrery-crash-handler orrery::diagnostics)
