cmake_minimum_required(VERSION 3.25)
project(Probe LANGUAGES CXX)

find_package(Orrery REQUIRED)
orrery_add_game(probe probe.cpp)
