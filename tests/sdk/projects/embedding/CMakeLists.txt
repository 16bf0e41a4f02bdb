cmake_minimum_required(VERSION 3.25)
project(Embedding LANGUAGES CXX)

find_package(Orrery 0.1 REQUIRED)

add_executable(worlds worlds.cpp)
target_link_libraries(worlds PRIVATE Orrery::world)

add_executable(sessions sessions.cpp)
target_link_libraries(sessions PRIVATE Orrery::session)
