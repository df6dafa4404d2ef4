# The shared libraries, and all that `cmake --install` lays down. Nothing installed names the
# prefix, so the folder can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/throng)
set(pkgconfig_dir ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pc_to_lib ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
string(REGEX REPLACE "/$" "" pc_to_lib ${pc_to_lib})

# What `static` links with, as linker flags in `flags_variable`. The same flags stand in for our
# imported targets in the CMake package, whose users would otherwise have to find them all.
function(throng_flatten_dependencies static flags_variable)
  get_target_property(dependencies ${static} INTERFACE_LINK_LIBRARIES)
  set(interface "")
  set(all_flags "")
  foreach(dependency IN LISTS dependencies)
    string(REGEX REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1" dependency ${dependency})
    if(dependency MATCHES "^throng_")
      list(APPEND interface ${dependency})
      continue()
    elseif(dependency MATCHES "^PkgConfig::(.*)")
      set(flags ${${CMAKE_MATCH_1}_LDFLAGS})
    elseif(dependency STREQUAL "Threads::Threads")
      set(flags -pthread)
    elseif(TARGET ${dependency})
      message(FATAL_ERROR "${static} links ${dependency}; find it with pkg_check_modules instead")
    elseif(IS_ABSOLUTE ${dependency})
      set(flags ${dependency})
    else()
      set(flags -l${dependency})
    endif()
    list(APPEND all_flags ${flags})
    list(TRANSFORM flags REPLACE ".+" "$<INSTALL_INTERFACE:\\0>")
    list(APPEND interface $<BUILD_INTERFACE:${dependency}> ${flags})
  endforeach()
  set_target_properties(${static} PROPERTIES INTERFACE_LINK_LIBRARIES "${interface}")
  list(JOIN all_flags " " all_flags)
  set(${flags_variable} ${all_flags} PARENT_SCOPE)
endfunction()

# Makes `name`_shared from the objects of `name`_static, and installs both.
#
# Only THRONG_API symbols are exported. The internals of libthrong that the other two use are
# linked into them from its archive and hidden there too. They hold no global state, so the copies
# are harmless, but the three libraries must be of one version.
function(throng_install_library name description)
  string(REPLACE "_" "-" file_name ${name})
  string(REGEX REPLACE "^throng_" "" export_name ${name})
  set(static ${name}_static)
  set(shared ${name}_shared)
  get_target_property(dependencies ${static} LINK_LIBRARIES)

  add_library(${shared} SHARED $<TARGET_OBJECTS:${static}>)
  add_dependencies(${shared} ${static})
  set(requires "")
  if(NOT name STREQUAL "throng")
    target_link_libraries(${shared} PUBLIC throng_shared)
    set(requires "throng = ${PROJECT_VERSION}")
  endif()
  target_link_libraries(${shared} PRIVATE "$<BUILD_INTERFACE:${dependencies}>")
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_link_options(${shared} PRIVATE LINKER:--exclude-libs,ALL
                        $<$<NOT:$<BOOL:${THRONG_SANITIZE}>>:LINKER:--no-undefined>)
  endif()
  # Before 1.0 a minor version may change the interface.
  set_target_properties(${shared} PROPERTIES
    EXPORT_NAME ${export_name} LINKER_LANGUAGE C INSTALL_RPATH "$ORIGIN"
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  set_target_properties(${static} PROPERTIES EXPORT_NAME ${export_name}_static)
  foreach(target ${static} ${shared})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file_name})
    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                   $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  endforeach()
  add_library(throng::${export_name} ALIAS ${shared})
  add_library(throng::${export_name}_static ALIAS ${static})
  add_dependencies(products ${shared})

  throng_flatten_dependencies(${static} private_flags)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/throng.pc.in ${file_name}.pc @ONLY)
  install(TARGETS ${static} ${shared} EXPORT throng)
  install(FILES ${PROJECT_BINARY_DIR}/${file_name}.pc DESTINATION ${pkgconfig_dir})
endfunction()

add_custom_target(products)
throng_install_library(throng "Crowd simulation and motion")
if(TARGET throng_io_static)
  throng_install_library(throng_io "Scene files, plans and outputs for throng")
endif()
if(TARGET throng_render_static)
  throng_install_library(throng_render "Pictures of throng's crowds, through OpenGL and EGL")
endif()
if(TARGET throng)
  add_dependencies(products throng)
  install(TARGETS throng)
  install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/throng)
endif()
if(TARGET throng-mpi)
  add_dependencies(products throng-mpi)
  install(TARGETS throng-mpi)
endif()

install(DIRECTORY include/throng TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(EXPORT throng NAMESPACE throng:: FILE throngConfig.cmake DESTINATION ${package_dir})
write_basic_package_version_file(throngConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/throngConfigVersion.cmake DESTINATION ${package_dir})
