orrery_module(PUBLIC orrery::assets orrery::ecs orrery::overlay orrery::scene orrery::time
              PRIVATE orrery::commands orrery::json orrery::sprites)
