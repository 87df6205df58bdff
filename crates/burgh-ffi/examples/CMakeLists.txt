cmake_minimum_required(VERSION 3.16)
project(Town C CXX)

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)

find_package(Burgh 0.1 REQUIRED)
add_executable(town_c town.c)
target_link_libraries(town_c PRIVATE Burgh::static)

add_executable(town_cpp town.cpp)
target_link_libraries(town_cpp PRIVATE Burgh::shared)
