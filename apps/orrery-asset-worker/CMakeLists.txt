orrery_program(orrery-asset-worker orrery::import)
