# What an export copies, and names `game`.
orrery_program(orrery-game orrery::cli)
