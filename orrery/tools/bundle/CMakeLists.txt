orrery_find_library(z_LIBRARY z)
orrery_module(PUBLIC orrery::core PRIVATE orrery::files orrery::json orrery::platform ${z_LIBRARY})

if(TARGET luau)
  orrery_embed(${MODULE} luau_licences "${ORRERY_LUAU_DIR}" "${ORRERY_LUAU_DIR}/LICENSE.txt"
               "${ORRERY_LUAU_DIR}/lua_LICENSE.txt")
  set_property(SOURCE bundle.cpp APPEND PROPERTY COMPILE_DEFINITIONS ORRERY_WITH_LUAU)
endif()
