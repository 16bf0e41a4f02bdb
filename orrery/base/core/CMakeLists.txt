orrery_module()
set_source_files_properties(version.cpp PROPERTIES
  COMPILE_DEFINITIONS "ORRERY_VERSION=\"${PROJECT_VERSION}\"")
