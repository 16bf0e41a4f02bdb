orrery_tests(THREADED orrery::script orrery::input orrery::log orrery::scene orrery::assets
             orrery::physics orrery::visual orrery::gui orrery::player orrery::sound
             orrery::tempo orrery::animation orrery::model)
add_dependencies(${TESTS} orrery-script-host)
