orrery_tests(orrery::ui orrery::commands orrery::gui orrery::input orrery::locale orrery::player)
