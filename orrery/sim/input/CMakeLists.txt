orrery_module(
  COLD "/(action_mapper|input_map|rebindings|detail/.*)\\.cpp$"
  PUBLIC orrery::commands orrery::devices PRIVATE orrery::json)
