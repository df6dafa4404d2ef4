# Embeds the GPU kernels in libthrong.
set(gpu_definitions "")
set(kernel_folder ${PROJECT_BINARY_DIR}/generated)
set(kernel_scripts ${PROJECT_SOURCE_DIR}/scripts)
list(TRANSFORM core_folders APPEND "/*.[ch]" OUTPUT_VARIABLE kernel_patterns)
file(GLOB kernel_inputs CONFIGURE_DEPENDS ${kernel_patterns} src/kernels/* include/throng/*.h)

if(THRONG_OPENCL)
  list(APPEND gpu_definitions THRONG_OPENCL)
endif()
if(THRONG_CUDA)
  find_program(THRONG_NVCC nvcc HINTS ENV CUDA_HOME ENV CUDA_PATH PATHS /usr/local/cuda
               PATH_SUFFIXES bin)
endif()
if(THRONG_CUDA AND THRONG_NVCC)
  set(THRONG_CUDA_FOLDER ${PROJECT_BINARY_DIR}/cuda CACHE PATH
      "Where compiled CUDA kernels are kept. Builds that share it compile them once.")
  list(APPEND gpu_definitions THRONG_CUDA)
elseif(THRONG_CUDA)
  message(STATUS "nvcc was not found, so this build has no CUDA kernels")
endif()

# The text is made again when any source changes, but is only touched if it differs. So it also
# tells whatever else compiles the kernels when to do so.
function(throng_embed_kernels program text cuda_folder)
  set(opencl ${kernel_folder}/opencl_${program}.c)
  set(cuda ${kernel_folder}/cuda_${program}.c)
  add_custom_command(
    OUTPUT ${text} ${opencl}
    COMMAND ${CMAKE_COMMAND} -E env PROGRAM=${program}
            sh ${kernel_scripts}/embed-kernels ${text} ${opencl}
    DEPENDS ${kernel_inputs} ${kernel_scripts}/embed-kernels ${kernel_scripts}/embed-file
            ${kernel_scripts}/flatten-kernels.awk
    COMMENT "Embedding the OpenCL ${program}"
    VERBATIM)
  if(THRONG_OPENCL)
    target_sources(throng_static PRIVATE ${opencl})
  endif()
  if(THRONG_CUDA AND THRONG_NVCC)
    add_custom_command(
      OUTPUT ${cuda}
      COMMAND ${CMAKE_COMMAND} -E env PROGRAM=${program} NVCC=${THRONG_NVCC}
              WERROR=$<BOOL:${THRONG_WERROR}> sh ${kernel_scripts}/compile-cuda ${cuda_folder} ${cuda}
      DEPENDS ${text} ${kernel_scripts}/compile-cuda ${kernel_scripts}/embed-file ${THRONG_NVCC}
      COMMENT "Compiling the CUDA ${program}"
      VERBATIM)
    target_sources(throng_static PRIVATE ${cuda})
  endif()
endfunction()
throng_embed_kernels(program ${kernel_folder}/kernels.cl "${THRONG_CUDA_FOLDER}")
throng_embed_kernels(minds ${kernel_folder}/minds.cl "${THRONG_CUDA_FOLDER}/minds")

if(gpu_definitions)
  file(GLOB driver_sources src/device/cuda.c src/device/library.c src/device/opencl.c)
  set_property(SOURCE ${driver_sources} APPEND PROPERTY COMPILE_DEFINITIONS ${gpu_definitions})
  target_link_libraries(throng_static PUBLIC ${CMAKE_DL_LIBS})
endif()
