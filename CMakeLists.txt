cmake_minimum_required(VERSION 3.18)
project(throng VERSION 0.1.0 LANGUAGES C)

option(THRONG_CORE_ONLY "Build only libthrong, which needs no other library" OFF)
option(THRONG_TESTS "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Without contraction, a * b + c rounds twice on every processor, so results are the same on all.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wvla -Werror
                    -ffp-contract=off -fno-math-errno)
add_compile_definitions(_POSIX_C_SOURCE=200809L)
include_directories(include src)

function(throng_sources variable)
  list(TRANSFORM ARGN APPEND "/*.c")
  file(GLOB found CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

find_package(Threads REQUIRED)
throng_sources(core_sources src/base src/device src/place src/route src/world src/people src/motion)
add_library(throng_static STATIC ${core_sources})
target_link_libraries(throng_static PUBLIC Threads::Threads m)

if(NOT THRONG_CORE_ONLY)
  find_package(PkgConfig REQUIRED)
  include(cmake/io.cmake OPTIONAL)
  include(cmake/render.cmake OPTIONAL)
  include(cmake/app.cmake OPTIONAL)
endif()

if(THRONG_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
