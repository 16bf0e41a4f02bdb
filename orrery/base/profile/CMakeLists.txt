orrery_module()

if(ORRERY_TRACY)
  find_package(Tracy REQUIRED GLOBAL)
  target_link_libraries(${MODULE} PRIVATE Tracy::TracyClient)
  target_compile_definitions(${MODULE} PRIVATE ORRERY_TRACY TRACY_ENABLE)
endif()
