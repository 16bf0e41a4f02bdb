orrery_module(
  COLD "/(animator_file|bind_clip|clip_file|components|repertoire)\\.cpp$"
  PUBLIC orrery::scene PRIVATE orrery::files)
