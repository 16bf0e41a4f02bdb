cmake_minimum_required(VERSION 3.25)
project(Game LANGUAGES CXX)

find_package(Orrery REQUIRED)
orrery_add_game(game src/game.cpp)
