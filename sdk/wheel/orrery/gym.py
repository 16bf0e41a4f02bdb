"""Registers `Orrery-v0`: `gymnasium.make("orrery.gym:Orrery-v0", project=DIR)`, or `make_vec`."""

import gymnasium

gymnasium.register("Orrery-v0", entry_point="orrery:Env", vector_entry_point="orrery:VectorEnv")
