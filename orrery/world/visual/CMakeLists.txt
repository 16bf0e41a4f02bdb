orrery_module(
  COLD "/(components|cutting|effects|lights|material|post_process|probes)\\.cpp$"
  PUBLIC orrery::assets orrery::ecs orrery::overlay orrery::scene orrery::time
              PRIVATE orrery::commands orrery::gui orrery::json orrery::particles orrery::player
                      orrery::pose orrery::sprites orrery::terrain)
