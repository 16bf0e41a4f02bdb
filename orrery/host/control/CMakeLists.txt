orrery_find_library(SODIUM sodium)
orrery_module(
  EXCEPTIONS
  COLD "/(agents|client|command_schema|openapi|secrets|session_file)\\.cpp$"
  PUBLIC orrery::session PRIVATE orrery::json orrery::platform ${SODIUM})
orrery_embed(${MODULE} openapi_files "${CMAKE_CURRENT_SOURCE_DIR}/detail"
             "${CMAKE_CURRENT_SOURCE_DIR}/detail/openapi.json")
