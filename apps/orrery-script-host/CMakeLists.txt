orrery_program(orrery-script-host orrery::script)
