orrery_module(PUBLIC orrery::scene orrery::fog
              PRIVATE orrery::devices orrery::gameplay orrery::gui orrery::input orrery::json orrery::physics
                      orrery::script orrery::visual)
