set(cold copying data_file "declared_(components|field|names)" module "(prefab|scene)_commands"
    scene_library unread)
list(JOIN cold | cold)
orrery_module(
  COLD "/(${cold})\\.cpp$"
  PUBLIC orrery::assets orrery::commands PRIVATE orrery::files orrery::json)
