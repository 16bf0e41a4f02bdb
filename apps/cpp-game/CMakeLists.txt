# The main() of the two programs that orrery_add_game links from a C++ game.
add_library(orrery-project-main STATIC project_main.cpp)
target_link_libraries(orrery-project-main PRIVATE orrery::cli orrery::runtime)
add_library(orrery-shipped-main STATIC shipped_main.cpp)
target_link_libraries(orrery-shipped-main PRIVATE orrery::cli)
