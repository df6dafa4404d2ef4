cmake_minimum_required(VERSION 3.18)
project(throng VERSION 0.1.0 LANGUAGES C)

option(THRONG_CORE_ONLY "Build only libthrong, which needs no other library" OFF)
option(THRONG_OPENCL "Embed the kernels for OpenCL" ON)
option(THRONG_CUDA "Compile the kernels for CUDA, if nvcc is found" ON)
option(THRONG_TESTS "Build the tests" ON)
option(THRONG_WERROR "Treat warnings as errors" OFF)
option(THRONG_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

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
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wvla $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes>
                    -ffp-contract=off -fno-math-errno)
if(THRONG_WERROR)
  add_compile_options(-Werror)
endif()
if(THRONG_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
  # For code in which little time is spent. The same checks, as calls, compile in a fifth less.
  set(cold_flags $<$<C_COMPILER_ID:GNU>:--param=asan-instrumentation-with-call-threshold=0>)
endif()
add_compile_definitions(_POSIX_C_SOURCE=200809L)
include_directories(include src)

function(throng_sources variable)
  list(TRANSFORM ARGN APPEND "/*.c")
  file(GLOB found CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

# Sets `variable` to a generated source that holds the files, as the table of `type`s in `header`.
function(throng_embed_texts variable header type)
  set(table ${PROJECT_BINARY_DIR}/generated/${variable}.c)
  set(script ${PROJECT_SOURCE_DIR}/cmake/embed_texts.cmake)
  add_custom_command(
    OUTPUT ${table}
    COMMAND ${CMAKE_COMMAND} "-DFILES=${ARGN}" -DOUTPUT=${table} -DHEADER=${header} -DTYPE=${type}
            -P ${script}
    DEPENDS ${ARGN} ${script}
    VERBATIM)
  set(${variable} ${table} PARENT_SCOPE)
endfunction()

find_package(Threads REQUIRED)
set(core_folders src/base src/device src/gpu src/place src/route src/world src/people src/motion
                 src/mind src/swarm)
throng_sources(core_sources ${core_folders})
add_library(throng_static STATIC ${core_sources})
if(THRONG_SANITIZE AND CMAKE_C_FLAGS MATCHES "-Og")
  # The tests spend so long in these that -O1 repays its time to compile.
  file(GLOB busy_sources src/people/*.c src/motion/*.c src/route/*.c src/vision/*.c)
  set_source_files_properties(${busy_sources} PROPERTIES COMPILE_OPTIONS -O1)
endif()
if(THRONG_SANITIZE)
  # The kernels inline thousands of small scopes, and guarding each doubles their time to compile.
  file(GLOB kernel_builds src/device/steer_*.c src/device/solve_*.c src/device/carry_*.c)
  set_source_files_properties(${kernel_builds} PROPERTIES COMPILE_OPTIONS
                              -fno-sanitize-address-use-after-scope)
  # Tests spend little time in these, and they compile three times as fast if not inlined whole.
  file(GLOB other_models src/device/steer_others_*.c)
  set_source_files_properties(${other_models} PROPERTIES COMPILE_DEFINITIONS "KERNEL=static inline")
endif()
target_link_libraries(throng_static PUBLIC Threads::Threads m)
include(cmake/gpu.cmake)

if(NOT THRONG_CORE_ONLY)
  find_package(PkgConfig REQUIRED)
  include(cmake/io.cmake OPTIONAL)
  include(cmake/render.cmake OPTIONAL)
  include(cmake/vision.cmake OPTIONAL)
  include(cmake/cluster.cmake OPTIONAL)
  include(cmake/app.cmake OPTIONAL)
endif()
include(cmake/install.cmake)

if(THRONG_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
