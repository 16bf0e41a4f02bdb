orrery_module(PUBLIC orrery::assets orrery::ecs orrery::overlay orrery::scene orrery::time PRIVATE orrery::gui orrery::player orrery::commands orrery::json)
