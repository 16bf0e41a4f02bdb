orrery_program(orrery-asset-worker orrery::import orrery::platform)
