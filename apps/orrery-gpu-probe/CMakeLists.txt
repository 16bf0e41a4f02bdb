orrery_program(orrery-gpu-probe orrery::probe)
