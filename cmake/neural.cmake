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

# The module and its user are installed apart, and share the types in trainer.hpp. Those may change between releases,
# so the version that they compare has a hash of that header and all that it includes.
function(understudy_trainer_version result)
  set(read "")
  set(hash "")
  set(unread neural/training/trainer.hpp)
  while(unread)
    list(POP_FRONT unread header)
    if(NOT header IN_LIST read)
      list(APPEND read ${header})
      file(READ ${header} text)
      string(SHA1 hash "${hash}${text}")
      string(REGEX MATCHALL "#include \"[^\"]+" includes "${text}")
      string(REPLACE "#include \"" "" includes "${includes}")
      list(APPEND unread ${includes})
    endif()
  endwhile()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${read})
  string(SUBSTRING ${hash} 0 8 hash)
  set(${result} ${PROJECT_VERSION}+${hash} PARENT_SCOPE)
endfunction()
understudy_trainer_version(version)

if(EMSCRIPTEN)
  set(remedy "download the policy, and use 'understudy tune' on Linux")
elseif(SKBUILD)
  set(remedy "add it with 'pip install understudy_tune-${PROJECT_VERSION}-*.whl', a file that './dev build add_on' makes")
elseif(UNDERSTUDY_TOOLS AND torch_cpu_library)
  set(remedy "unpack understudy-tune-${PROJECT_VERSION}-Linux.tar.gz, which './dev build add_on' makes, over the main archive")
else()
  set(remedy "put LibTorch 2 on CMAKE_PREFIX_PATH, and build again")
endif()
set_property(SOURCE neural/training/trainer.cpp neural/modules/torch/version.cpp
  PROPERTY COMPILE_DEFINITIONS UNDERSTUDY_VERSION="${version}")
set_property(SOURCE neural/training/trainer.cpp APPEND PROPERTY COMPILE_DEFINITIONS "UNDERSTUDY_REMEDY=\"${remedy}\"")

if(NOT torch_headers OR NOT torch_cpu_library OR (SKBUILD AND UNDERSTUDY_TOOLS) OR UNDERSTUDY_SANITIZE)
  message(STATUS "Building without LibTorch: policies can use a tuning, but cannot be tuned")
  return()
endif()

understudy_module(neural torch ${torch_cpu_library} ${c10_library})
target_include_directories(understudy_torch SYSTEM PRIVATE ${torch_headers} ${torch_headers}/../../../..)
target_compile_options(understudy_torch PRIVATE -O1)
