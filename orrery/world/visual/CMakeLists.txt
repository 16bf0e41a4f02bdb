orrery_module(PUBLIC orrery::assets orrery::ecs orrery::overlay orrery::scene orrery::time
              PRIVATE orrery::commands orrery::gui orrery::json orrery::player orrery::sprites)
