cmake_minimum_required(VERSION 3.16)
project(BurghTests C)

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)

find_package(Burgh 999 QUIET)
if(Burgh_FOUND)
  message(FATAL_ERROR "the package claims to serve a version that is later than its own")
endif()
find_package(Burgh 0.1 REQUIRED)

foreach(test errors old_program whole_city)
  add_executable(${test} ${test}.c)
  target_link_libraries(${test} PRIVATE Burgh::shared)
endforeach()

# For a target that has no C++ compiler, and so cannot build the examples' own project.
add_executable(town ../examples/town.c)
target_link_libraries(town PRIVATE Burgh::static)
