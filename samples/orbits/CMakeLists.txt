cmake_minimum_required(VERSION 3.25)
project(Orbits LANGUAGES CXX)

find_package(Orrery REQUIRED)
orrery_add_game(orbits src/cockpit.cpp src/effects.cpp src/rules.cpp)
