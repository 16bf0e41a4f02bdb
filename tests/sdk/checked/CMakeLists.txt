# The tests build these as outside projects. They are targets here only for clang-tidy to read.
foreach(source templates/cpp/src/game.cpp tests/sdk/projects/probe/probe.cpp
               tests/sdk/projects/embedding/worlds.cpp tests/sdk/projects/embedding/sessions.cpp)
  cmake_path(GET source STEM name)
  add_library(sdk-checked-${name} OBJECT EXCLUDE_FROM_ALL "${PROJECT_SOURCE_DIR}/${source}")
  target_include_directories(sdk-checked-${name} PRIVATE "${PROJECT_SOURCE_DIR}")
endforeach()
