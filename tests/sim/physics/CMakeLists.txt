orrery_tests(THREADED orrery::physics orrery::scene orrery::jobs orrery::assets orrery::overlay
             orrery::terrain)
