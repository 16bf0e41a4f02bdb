orrery_find_library(SODIUM sodium)
orrery_module(
  PUBLIC orrery::session
  PRIVATE orrery::bundle orrery::cook orrery::json orrery::native orrery::pack orrery::platform
          orrery::script orrery::workspace ${SODIUM})
orrery_embed(${MODULE} engine_licence "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/LICENSE")
