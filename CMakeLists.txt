cmake_minimum_required(VERSION 3.25)
project(understudy VERSION 0.1.0 LANGUAGES C CXX)

option(UNDERSTUDY_TOOLS "Build the command line, simulator and tests as well as the runtime" ${PROJECT_IS_TOP_LEVEL})

include(cmake/layers.cmake)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
if(NOT MSVC)
  # Fused multiply-adds would make one seed give different results on different processors.
  add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off)
  # GCC gives false alarms on a std::optional that holds a container, and version 12 on joining strings.
  add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized;-Wno-restrict>")
endif()

# First, or the second configure finds other flags and recompiles everything.
set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(nanoflann REQUIRED)

# The runtime: all that a game links.
understudy_layer(core LINKS Threads::Threads)
understudy_layer(recorder USES core)
understudy_layer(learner USES core LINKS Eigen3::Eigen nanoflann::nanoflann)
understudy_layer(sdk USES learner recorder)
add_library(understudy::runtime ALIAS understudy_sdk)

if(PROJECT_IS_TOP_LEVEL)
  file(GLOB examples CONFIGURE_DEPENDS examples/*.cpp)
  foreach(source IN LISTS examples)
    cmake_path(GET source STEM example)
    add_executable(${example} ${source})
    target_link_libraries(${example} PRIVATE understudy::runtime)
  endforeach()
endif()

if(UNDERSTUDY_TOOLS)
  include(cmake/tools.cmake)
endif()
