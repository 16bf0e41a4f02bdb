orrery_module(PUBLIC orrery::reflect
              PRIVATE orrery::assets orrery::commands orrery::json orrery::log orrery::scene)
orrery_batch(${MODULE})
