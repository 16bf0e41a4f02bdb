orrery_module(
  COLD "/(editing|focus|keys|line_editor|pointer|report)\\.cpp$"
  PUBLIC orrery::devices orrery::log orrery::text orrery::visual
              PRIVATE orrery::gui orrery::locale orrery::player)
