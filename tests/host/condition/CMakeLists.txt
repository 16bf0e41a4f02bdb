orrery_tests(orrery::condition orrery::script orrery::physics orrery::input orrery::log orrery::scene
             orrery::assets orrery::visual)
