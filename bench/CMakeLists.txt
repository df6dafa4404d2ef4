# The engines that throng is timed beside. A project of its own, so that throng needs no C++.
cmake_minimum_required(VERSION 3.18)
project(throng_peers LANGUAGES C CXX)

set(PYRVO_DIR "" CACHE PATH "Where pip put pyrvo, which carries the sources of RVO2")
set(CMAKE_BUILD_TYPE Release)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
set(root ${PROJECT_SOURCE_DIR}/..)

add_library(trial STATIC ${root}/app/bench_trial.c ${root}/app/bench_grid.c
                         ${root}/src/base/error.c ${root}/src/base/memory.c)
target_include_directories(trial PUBLIC ${root}/app ${root}/include PRIVATE ${root}/src)
target_compile_options(trial PRIVATE -ffp-contract=off) # As in throng, for the very same starts.

file(GLOB rvo2_sources ${PYRVO_DIR}/pyrvo/src/*.cc)
if(rvo2_sources)
  add_executable(rvo2 rvo2.cpp ${rvo2_sources})
  target_include_directories(rvo2 SYSTEM PRIVATE ${PYRVO_DIR}/include/RVO)
  target_compile_options(rvo2 PRIVATE -march=native)
  target_link_libraries(rvo2 PRIVATE trial)
endif()

find_path(DETOUR_HEADERS DetourCrowd.h PATH_SUFFIXES recastnavigation)
if(DETOUR_HEADERS)
  add_executable(detour detour.cpp)
  target_include_directories(detour SYSTEM PRIVATE ${DETOUR_HEADERS})
  target_link_libraries(detour PRIVATE trial DetourCrowd Detour)
endif()

# This one runs both engines, so it takes libthrong from the build above this folder.
find_library(FUZZYLITE_LIBRARY fuzzylite)
if(FUZZYLITE_LIBRARY)
  add_executable(fuzzylite fuzzylite.cpp ${root}/app/bench_rules.c)
  target_include_directories(fuzzylite PRIVATE ${root}/src)
  target_link_libraries(fuzzylite PRIVATE trial ${PROJECT_BINARY_DIR}/../libthrong.a
                                          ${FUZZYLITE_LIBRARY} pthread ${CMAKE_DL_LIBS})
endif()

find_path(PALABOS_HEADERS palabos2D.h PATH_SUFFIXES palabos)
find_library(PALABOS_LIBRARY plb)
if(PALABOS_HEADERS AND PALABOS_LIBRARY)
  add_executable(palabos palabos.cpp)
  target_include_directories(palabos SYSTEM PRIVATE ${PALABOS_HEADERS} ${PALABOS_HEADERS}/../eigen3)
  target_compile_options(palabos PRIVATE -march=native)
  target_link_libraries(palabos PRIVATE ${PALABOS_LIBRARY})
endif()
