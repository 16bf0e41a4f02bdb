orrery_module(
  COLD "/(module|sheet|tile_commands|tiled_entities|tiled_file|tiled_map)\\.cpp$"
  PUBLIC orrery::reflect
  PRIVATE orrery::assets orrery::commands orrery::json orrery::log orrery::scene)
orrery_batch(${MODULE})
