# Tuning and the network baselines: understudy::neural. LibTorch itself is behind a library of its own, which is
# loaded on first use. Without LibTorch that one is not built, and training gives an error that says so.
understudy_layer(neural USES learner LINKS ${CMAKE_DL_LIBS})
add_library(understudy_tuning INTERFACE)
add_library(understudy::neural ALIAS understudy_tuning)
target_link_libraries(understudy_tuning INTERFACE understudy::runtime $<LINK_ONLY:understudy_neural>)
set_source_files_properties(neural/training/trainer.cpp PROPERTIES COMPILE_DEFINITIONS
  UNDERSTUDY_TORCH_LIBRARY="${CMAKE_SHARED_MODULE_PREFIX}understudy_torch${CMAKE_SHARED_MODULE_SUFFIX}")

# Its own CMake package would change the flags of everything else.
find_path(torch_headers torch/types.h PATH_SUFFIXES torch/csrc/api/include)
foreach(library torch_cpu c10)
  find_library(${library}_library ${library})
endforeach()
if(NOT torch_headers OR NOT torch_cpu_library OR SKBUILD)
  message(STATUS "Building without LibTorch: policies can use a tuning, but cannot be tuned")
  return()
endif()

add_library(understudy_torch MODULE neural/torch/trainer.cpp)
target_include_directories(understudy_torch PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(understudy_torch SYSTEM PRIVATE ${torch_headers} ${torch_headers}/../../../..)
target_link_libraries(understudy_torch PRIVATE ${torch_cpu_library} ${c10_library})
target_compile_options(understudy_torch PRIVATE -O1)
add_dependencies(understudy_neural understudy_torch)
target_link_options(understudy_neural INTERFACE LINKER:-rpath,${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
