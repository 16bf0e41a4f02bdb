orrery_find_library(openal_LIBRARY openal)
orrery_module(
  PUBLIC orrery::assets orrery::ecs orrery::log orrery::platform orrery::sound
  PRIVATE orrery::files orrery::json orrery::scene orrery::visual ${openal_LIBRARY})
target_compile_definitions(${MODULE} PRIVATE AL_ALEXT_PROTOTYPES)
