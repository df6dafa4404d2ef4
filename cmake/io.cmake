# libthrong-io: file formats and scenes.
pkg_check_modules(GEOS REQUIRED IMPORTED_TARGET geos>=3.10)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(EXPAT REQUIRED IMPORTED_TARGET expat>=2.4)
pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3>=3.30)
pkg_check_modules(PNG REQUIRED IMPORTED_TARGET libpng)
pkg_check_modules(IMAGES REQUIRED IMPORTED_TARGET stb libwebp zlib)
find_library(MESHOPTIMIZER_LIBRARY meshoptimizer REQUIRED) # It has no pkg-config file.

throng_sources(io_sources src/formats src/scene src/measure)
include(${CMAKE_CURRENT_LIST_DIR}/senses.cmake)
file(GLOB algorithm_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/swarm/algorithms/*.yaml)
throng_embed_texts(algorithm_table formats/algorithm_file.h throng_algorithm_text ${algorithm_files})
list(APPEND io_sources ${algorithm_table})
add_library(throng_io_static STATIC ${io_sources})
# -O3 takes half as long again to compile these, and the hot loops are elsewhere.
target_compile_options(throng_io_static PRIVATE $<$<CONFIG:Release>:-O2> ${cold_flags})
target_link_libraries(throng_io_static PUBLIC throng_static PkgConfig::GEOS PkgConfig::YAML
                                              PkgConfig::JANSSON PkgConfig::PNG PkgConfig::IMAGES)
target_link_libraries(throng_io_static PUBLIC PkgConfig::EXPAT PkgConfig::SQLITE ${MESHOPTIMIZER_LIBRARY} ${CMAKE_DL_LIBS})

# Assimp is loaded when an FBX file is first read, so only its headers are needed here.
pkg_check_modules(ASSIMP REQUIRED assimp>=5.0)
string(REGEX MATCH "^[0-9]+" assimp_major ${ASSIMP_VERSION})
set_source_files_properties(src/formats/fbx.c PROPERTIES
  INCLUDE_DIRECTORIES "${ASSIMP_INCLUDE_DIRS}"
  COMPILE_DEFINITIONS THRONG_ASSIMP_LIBRARY="libassimp.so.${assimp_major}")
