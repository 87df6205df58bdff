# find_package(Burgh) gives the target Burgh::static, and Burgh::shared where the platform has one.
# This file belongs in <prefix>/lib/cmake/Burgh.

if(TARGET Burgh::static)
  return()
endif()

get_filename_component(_burgh "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

# The names are those that Rust gives, which are not always those that CMake would.
set(_burgh_static "lib/libburgh_ffi.a")
if(MINGW)
  set(_burgh_shared "bin/burgh_ffi.dll")
  set(_burgh_linking IMPORTED_IMPLIB "${_burgh}/lib/libburgh_ffi.dll.a")
elseif(WIN32)
  set(_burgh_static "lib/burgh_ffi.lib")
  set(_burgh_shared "bin/burgh_ffi.dll")
  set(_burgh_linking IMPORTED_IMPLIB "${_burgh}/lib/burgh_ffi.dll.lib")
elseif(APPLE)
  set(_burgh_shared "lib/libburgh_ffi.dylib")
  set(_burgh_linking IMPORTED_SONAME "@rpath/libburgh_ffi.dylib")
else()
  set(_burgh_shared "lib/libburgh_ffi.so")
  # Linking by name works whether or not the library was built with a soname.
  set(_burgh_linking IMPORTED_NO_SONAME TRUE)
endif()

if(EXISTS "${_burgh}/${_burgh_shared}")
  add_library(Burgh::shared SHARED IMPORTED)
  set_target_properties(Burgh::shared PROPERTIES ${_burgh_linking}
    IMPORTED_LOCATION "${_burgh}/${_burgh_shared}"
    INTERFACE_INCLUDE_DIRECTORIES "${_burgh}/include")
endif()

add_library(Burgh::static STATIC IMPORTED)
set_target_properties(Burgh::static PROPERTIES
  IMPORTED_LOCATION "${_burgh}/${_burgh_static}"
  INTERFACE_INCLUDE_DIRECTORIES "${_burgh}/include")

# What Rust's standard library needs of the system.
if(WIN32)
  target_link_libraries(Burgh::static INTERFACE ntdll userenv ws2_32 dbghelp)
else()
  find_package(Threads REQUIRED)
  target_link_libraries(Burgh::static INTERFACE Threads::Threads m ${CMAKE_DL_LIBS})
  if(ANDROID)
    target_link_libraries(Burgh::static INTERFACE log)
  endif()
endif()

unset(_burgh)
unset(_burgh_linking)
unset(_burgh_shared)
unset(_burgh_static)
