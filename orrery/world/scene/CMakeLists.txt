orrery_module(
  COLD "/(copying|data_file|declared_components|declared_field|declared_names|prefab_commands|unread)\\.cpp$"
  PUBLIC orrery::assets orrery::commands PRIVATE orrery::files orrery::json)
