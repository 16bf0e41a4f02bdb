cmake_minimum_required(VERSION 3.25)
project(ThreeLanes LANGUAGES CXX)

find_package(Orrery REQUIRED)
orrery_add_game(lanes src/game.cpp)
target_link_libraries(lanes PUBLIC Orrery::moba)
