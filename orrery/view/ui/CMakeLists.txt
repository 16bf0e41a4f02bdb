orrery_module(PUBLIC orrery::devices orrery::log orrery::text orrery::visual
              PRIVATE orrery::gui orrery::locale orrery::player)
