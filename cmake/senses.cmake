# Embeds the text that state machines' kernels and generated shaders share in libthrong-io.
set(senses_files ${PROJECT_SOURCE_DIR}/src/kernels/sensed.h ${PROJECT_SOURCE_DIR}/src/kernels/senses.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${senses_files})
set(senses_bytes "")
foreach(path IN LISTS senses_files)
  file(READ ${path} bytes HEX)
  string(APPEND senses_bytes ${bytes})
endforeach()
string(REGEX REPLACE "(..)" "0x\\1," senses_bytes "${senses_bytes}")
string(REPLACE "0x0a," "0x0a,\n" senses_bytes "${senses_bytes}")
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/senses_text.c CONTENT
     "#include \"formats/machine_glsl.h\"\nconst unsigned char throng_senses_text[] = {\n${senses_bytes}0};\n")
list(APPEND io_sources ${PROJECT_BINARY_DIR}/generated/senses_text.c)
