# The runtime: all that a game links. It offers understudy::runtime to C++, and understudy::c.

# First, or the second configure finds other flags and recompiles everything.
set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)

# Only the headers of these two are needed, so one that is not installed is fetched and not built.
include(FetchContent)
function(understudy_headers package target repository tag folder)
  if(NOT TARGET ${target})
    find_package(${package} QUIET NO_MODULE)
  endif()
  if(NOT TARGET ${target})
    FetchContent_Declare(${package} GIT_REPOSITORY ${repository} GIT_TAG ${tag} GIT_SHALLOW ON SOURCE_SUBDIR none)
    FetchContent_MakeAvailable(${package})
    FetchContent_GetProperties(${package} SOURCE_DIR source)
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE ${source}/${folder})
  endif()
endfunction()
understudy_headers(Eigen3 Eigen3::Eigen https://gitlab.com/libeigen/eigen.git 3.4.0 .)
understudy_headers(nanoflann nanoflann::nanoflann https://github.com/jlblancoc/nanoflann.git v1.6.1 include)

understudy_layer(core LINKS Threads::Threads)
understudy_layer(recorder USES core)
understudy_layer(learner USES recorder LINKS $<BUILD_INTERFACE:Eigen3::Eigen> $<BUILD_INTERFACE:nanoflann::nanoflann>)
understudy_layer(sdk USES learner recorder LINKS ${CMAKE_DL_LIBS})
if(WIN32)
  target_link_libraries(understudy_core PRIVATE synchronization)
endif()
if(NOT MSVC)
  # The C library's size rests on these: unused functions are dropped, and only the learner is worth unrolling.
  foreach(layer core recorder learner sdk)
    target_compile_options(understudy_${layer} PRIVATE -ffunction-sections -fdata-sections
      $<IF:$<PLATFORM_ID:Darwin>,-fvisibility=hidden,-fno-semantic-interposition>)
    # GCC would split a function in two, with unwinding tables for each part, and copy it for constant arguments.
    target_compile_options(understudy_${layer} PRIVATE
      "$<$<CXX_COMPILER_ID:GNU>:-fno-reorder-blocks-and-partition;-fno-ipa-cp-clone>")
  endforeach()
  file(GLOB seldom_run sdk/c/*.cpp sdk/remote.cpp sdk/server.cpp sdk/wire.cpp learner/atlas/*.cpp
    core/background.cpp core/channels.cpp core/conform.cpp core/file.cpp core/mirror.cpp core/naming.cpp core/replacing.cpp
    core/schema.cpp recorder/journal*.cpp recorder/synced_file.cpp
    learner/explain.cpp learner/fit.cpp learner/inspect.cpp learner/policy.cpp learner/policy_file.cpp learner/pruning.cpp
    learner/policy_teaching.cpp learner/sample_store.cpp learner/succession.cpp learner/weak_spots.cpp
    learner/choose/problems.cpp learner/choose/steadying.cpp learner/choose/training.cpp learner/index/exemplars.cpp
    learner/judge/checks.cpp learner/judge/rehearsal.cpp
    learner/label/effects.cpp learner/label/labelling.cpp learner/label/tendencies.cpp
    learner/label/echoes.cpp learner/perceive/candidates.cpp learner/perceive/screening.cpp
    learner/move/practice.cpp learner/move/sight_layout.cpp learner/move/tracks.cpp core/episode.cpp
    learner/label/corrections.cpp learner/label/mixture.cpp
    learner/perceive/examples.cpp learner/score/problem.cpp learner/choose/rates.cpp learner/score/cross_validation.cpp
    learner/score/lines.cpp)
  set_source_files_properties(${seldom_run} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)
  set_source_files_properties(core/schema_layout.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
  # Without these, square roots and choices between numbers are taken one at a time. They change no result.
  target_compile_options(understudy_learner PRIVATE -fno-math-errno -fno-trapping-math)
  foreach(layer core recorder sdk)
    target_compile_options(understudy_${layer} PRIVATE $<$<CONFIG:Release>:-O2>)
  endforeach()
endif()

# These are all the public headers. Games get copies that find each other by relative paths, so that a game's
# own core/ cannot get between them.
set(public_headers ${PROJECT_BINARY_DIR}/include)
set(headers
  core/background core/cloned core/conform core/driver core/environment core/episode core/pin core/random
  core/replacing core/result core/schema core/situation core/work
  recorder/journal recorder/recorder recorder/sink
  learner/atlas learner/inspect learner/options learner/policy learner/selection
  sdk/agent sdk/batch sdk/performer sdk/server
  neural/baselines neural/options neural/tune)
list(TRANSFORM headers APPEND .hpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
file(GLOB_RECURSE copies RELATIVE ${public_headers}/understudy ${public_headers}/understudy/*)
foreach(copy IN LISTS copies)
  if(NOT copy IN_LIST headers)
    file(REMOVE ${public_headers}/understudy/${copy})
  endif()
endforeach()
foreach(header IN LISTS headers)
  file(READ ${header} text)
  cmake_path(GET header PARENT_PATH folder)
  string(REGEX REPLACE "[^/]+" ".." up ${folder})
  string(REPLACE "#include \"" "#include \"${up}/" text "${text}")
  file(GENERATE OUTPUT ${public_headers}/understudy/${header} CONTENT "${text}")
endforeach()
foreach(header sdk/c/understudy.h bindings/imgui/understudy_imgui.h)
  cmake_path(GET header FILENAME name)
  configure_file(${header} ${public_headers}/${name} COPYONLY)
endforeach()

add_library(understudy_runtime INTERFACE)
add_library(understudy::runtime ALIAS understudy_runtime)
target_compile_features(understudy_runtime INTERFACE cxx_std_20)
target_link_libraries(understudy_runtime INTERFACE $<LINK_ONLY:understudy_sdk>)
target_include_directories(understudy_runtime INTERFACE
  "$<BUILD_INTERFACE:${public_headers};${public_headers}/understudy>"
  $<INSTALL_INTERFACE:include> $<INSTALL_INTERFACE:include/understudy>)

file(GLOB c_sources CONFIGURE_DEPENDS sdk/c/*.cpp)
add_library(understudy_c SHARED ${c_sources})
add_library(understudy::c ALIAS understudy_c)
set_target_properties(understudy_c PROPERTIES OUTPUT_NAME understudy DEFINE_SYMBOL UNDERSTUDY_BUILDING)
target_link_libraries(understudy_c PRIVATE understudy_sdk)
target_include_directories(understudy_c INTERFACE $<BUILD_INTERFACE:${public_headers}> $<INSTALL_INTERFACE:include>)
# The C++ library is linked in and hidden, so that it neither needs nor disturbs the game's.
if(MINGW)
  set_target_properties(understudy_c PROPERTIES PREFIX "")
  target_link_options(understudy_c PRIVATE -static LINKER:--gc-sections)
elseif(APPLE)
  target_compile_options(understudy_c PRIVATE -fvisibility=hidden)
  target_link_options(understudy_c PRIVATE LINKER:-dead_strip)
elseif(LINUX)
  set_target_properties(understudy_c PROPERTIES BUILD_RPATH $ORIGIN)  # For libunderstudy_command.so.
  target_link_options(understudy_c PRIVATE -static-libstdc++ -static-libgcc
    LINKER:--gc-sections,--as-needed,-Bsymbolic-functions,--version-script=${PROJECT_SOURCE_DIR}/sdk/c/exports.map)
endif()
