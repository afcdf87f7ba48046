# Tuning and the network baselines: understudy::neural. LibTorch itself is behind a library of its own, which is
# loaded on first use. Without LibTorch that one is not built, and training gives an error that says so.
understudy_layer(neural USES learner modules)
add_library(understudy_tuning INTERFACE)
add_library(understudy::neural ALIAS understudy_tuning)
target_link_libraries(understudy_tuning INTERFACE understudy::runtime $<LINK_ONLY:understudy_neural>)

# Its own CMake package would change the flags of everything else.
find_path(torch_headers torch/types.h PATH_SUFFIXES torch/csrc/api/include)
foreach(library torch_cpu c10)
  find_library(${library}_library ${library})
endforeach()
if(NOT torch_headers OR NOT torch_cpu_library OR SKBUILD OR UNDERSTUDY_SANITIZE)
  message(STATUS "Building without LibTorch: policies can use a tuning, but cannot be tuned")
  return()
endif()

understudy_module(neural torch ${torch_cpu_library} ${c10_library})
target_include_directories(understudy_torch SYSTEM PRIVATE ${torch_headers} ${torch_headers}/../../../..)
target_compile_options(understudy_torch PRIVATE -O1)
