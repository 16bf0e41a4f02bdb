# What an export copies, and names `game`.
orrery_program(orrery-game orrery::cli)
target_link_options(orrery-game PRIVATE LINKER:--icf=all,-O2)
