set(cold "(agent|cell|debug|material|profile|reload|resource|save|scene|undo)_commands" components_file
    modules open_scenes project_registry project_scripts reload session_files)
list(JOIN cold | cold)
orrery_module(
  COLD "/(${cold})\\.cpp$"
  PUBLIC orrery::scene orrery::timeline orrery::project orrery::log orrery::assets
  PRIVATE orrery::animation orrery::behavior orrery::condition orrery::cook orrery::fog
          orrery::gameplay orrery::gui orrery::input orrery::jobs orrery::json orrery::locale
          orrery::mind orrery::model orrery::modelling orrery::nav orrery::net orrery::particles
          orrery::physics orrery::platform orrery::player orrery::pose orrery::rules orrery::script
          orrery::sound orrery::sprites orrery::streaming orrery::tempo orrery::terrain orrery::visual)
