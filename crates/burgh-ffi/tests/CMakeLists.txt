cmake_minimum_required(VERSION 3.16)
project(BurghTests C)

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)

find_package(Burgh 999 QUIET)
if(Burgh_FOUND)
  message(FATAL_ERROR "the package claims to serve a version that is later than its own")
endif()

function(refuse_other_pointers)
  math(EXPR CMAKE_SIZEOF_VOID_P "12 - ${CMAKE_SIZEOF_VOID_P}")
  find_package(Burgh QUIET)
  if(Burgh_FOUND)
    message(FATAL_ERROR "the package claims to serve pointers of ${CMAKE_SIZEOF_VOID_P} bytes")
  endif()
endfunction()
refuse_other_pointers()

find_package(Burgh 0.1 REQUIRED)

foreach(test calls errors game_state lives services whole_city)
  add_executable(${test} ${test}.c)
  target_link_libraries(${test} PRIVATE Burgh::shared)
endforeach()

# NEIGHBOUR is the static library of `neighbour/lib.rs`. The order decides whose symbols a linker takes.
add_executable(neighbour_first neighbour/main.c)
target_link_libraries(neighbour_first PRIVATE "${NEIGHBOUR}" Burgh::static)
add_executable(neighbour_last neighbour/main.c)
get_target_property(system_libraries Burgh::static INTERFACE_LINK_LIBRARIES)
target_link_libraries(neighbour_last PRIVATE Burgh::static "${NEIGHBOUR}" ${system_libraries})

# For a target that has no C++ compiler, and so cannot build the examples' own project.
add_executable(town ../examples/town.c)
target_link_libraries(town PRIVATE Burgh::static)
