# find_package(Burgh) gives the targets Burgh::static and Burgh::shared.
# This file belongs in <prefix>/lib/cmake/Burgh.

if(TARGET Burgh::static)
  return()
endif()

get_filename_component(_burgh "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
add_library(Burgh::static STATIC IMPORTED)
add_library(Burgh::shared SHARED IMPORTED)
set_target_properties(Burgh::static Burgh::shared PROPERTIES
  INTERFACE_INCLUDE_DIRECTORIES "${_burgh}/include")
set_target_properties(Burgh::static PROPERTIES IMPORTED_LOCATION
  "${_burgh}/lib/${CMAKE_STATIC_LIBRARY_PREFIX}burgh_ffi${CMAKE_STATIC_LIBRARY_SUFFIX}")
set_target_properties(Burgh::shared PROPERTIES IMPORTED_NO_SONAME TRUE IMPORTED_LOCATION
  "${_burgh}/lib/${CMAKE_SHARED_LIBRARY_PREFIX}burgh_ffi${CMAKE_SHARED_LIBRARY_SUFFIX}")

# What Rust's standard library needs of the system.
if(WIN32)
  set_target_properties(Burgh::shared PROPERTIES IMPORTED_IMPLIB "${_burgh}/lib/burgh_ffi.dll.lib")
  target_link_libraries(Burgh::static INTERFACE ntdll userenv ws2_32 dbghelp)
else()
  find_package(Threads REQUIRED)
  target_link_libraries(Burgh::static INTERFACE Threads::Threads m ${CMAKE_DL_LIBS})
endif()
unset(_burgh)
