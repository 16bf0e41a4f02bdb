orrery_module(PUBLIC orrery::polygons orrery::reflect
              PRIVATE orrery::assets orrery::commands orrery::log orrery::physics orrery::scene
                      orrery::visual)
