# Everything above the runtime: files, engine, games, studies, command line and tests.
if(EMSCRIPTEN)
  include(cmake/browser/libraries.cmake)
else()
  foreach(package ZLIB nlohmann_json tomlplusplus glm CLI11 indicators GIF glfw3 pugixml)
    find_package(${package} REQUIRED)
  endforeach()
  # These come with no CMake package, or with one that asks for SDL, Vulkan or the headers of every compressor.
  foreach(library zip utf8proc imgui GL)
    find_library(${library}_library ${library} REQUIRED)
  endforeach()
endif()
set(text_formats nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)

understudy_layer(common USES core LINKS ${utf8proc_library})
target_link_libraries(understudy_common PUBLIC glm::glm)
add_custom_target(check_includes COMMAND ${CMAKE_COMMAND} -Droot=${PROJECT_SOURCE_DIR}
  -P ${CMAKE_CURRENT_LIST_DIR}/check_includes.cmake)
add_dependencies(understudy_common check_includes)
understudy_layer(datasets USES common learner
  LINKS ZLIB::ZLIB pugixml::pugixml ${zip_library} ${utf8proc_library} ${text_formats})
understudy_layer(engine USES sdk datasets LINKS ${text_formats})
include(cmake/shipped_plays.cmake)
understudy_ship_plays(${PROJECT_BINARY_DIR}/shipped_plays.cpp)
target_sources(understudy_engine PRIVATE ${PROJECT_BINARY_DIR}/shipped_plays.cpp)
understudy_layer(animation USES common LINKS Eigen3::Eigen)
understudy_layer(render USES engine animation LINKS GIF::GIF ${text_formats})
include(cmake/webxr.cmake)
find_file(font IBMPlexSans-Medium.ttf PATH_SUFFIXES fonts REQUIRED)
set_source_files_properties(render/font.cpp PROPERTIES COMPILE_DEFINITIONS UNDERSTUDY_FONT="${font}")
understudy_layer(playbook USES render LINKS ${text_formats})
set(shared_page ${PROJECT_SOURCE_DIR}/playbook/sharing/page)
set_source_files_properties(${shared_page}.cpp PROPERTIES OBJECT_DEPENDS "${shared_page}.css;${shared_page}.js"
  COMPILE_DEFINITIONS UNDERSTUDY_SHARED_PAGE="${shared_page}")
understudy_layer(games USES playbook LINKS ${text_formats})
understudy_layer(studies USES games neural LINKS ${text_formats} nanoflann::nanoflann)
target_compile_definitions(understudy_studies PRIVATE UNDERSTUDY_VERSION="${PROJECT_VERSION}")

understudy_layer(viewer USES studies LINKS glfw ${imgui_library} ${GL_library})
# It only lays out widgets, and ImGui itself is optimised.
target_compile_options(understudy_viewer PRIVATE -O1)

include(cmake/precompiled.cmake)
foreach(layer common datasets engine animation render playbook games studies)
  understudy_precompile(understudy_${layer} understudy_common)
endforeach()
understudy_precompile(understudy_viewer understudy_viewer <imgui.h>)

# Games and rule types register themselves, so nothing names their object files.
function(understudy_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE understudy_studies nlohmann_json::nlohmann_json)
  set_target_properties(${name} PROPERTIES LINK_LIBRARY_OVERRIDE "WHOLE_ARCHIVE,understudy_engine,understudy_games")
endfunction()

if(EMSCRIPTEN)
  include(cmake/browser/site.cmake)
  return()
endif()
include(cmake/modules.cmake)

file(GLOB commands CONFIGURE_DEPENDS cli/*.cpp)
file(CONFIGURE OUTPUT cli11.cpp CONTENT [[
#include <CLI/CLI.hpp>
#include <CLI/impl/App_inl.hpp>
#include <CLI/impl/Argv_inl.hpp>
#include <CLI/impl/Config_inl.hpp>
#include <CLI/impl/Encoding_inl.hpp>
#include <CLI/impl/ExtraValidators_inl.hpp>
#include <CLI/impl/Formatter_inl.hpp>
#include <CLI/impl/Option_inl.hpp>
#include <CLI/impl/Split_inl.hpp>
#include <CLI/impl/StringTools_inl.hpp>
#include <CLI/impl/TypeTools_inl.hpp>
#include <CLI/impl/Validators_inl.hpp>
]])
list(FILTER commands EXCLUDE REGEX "/(main|view|demo).cpp$")  # The library has no window.
add_library(understudy_cli OBJECT ${commands} ${PROJECT_BINARY_DIR}/cli11.cpp)
target_link_libraries(understudy_cli PUBLIC understudy_studies nlohmann_json::nlohmann_json CLI11::CLI11 indicators::indicators)
# CLI11 is compiled once, not in every subcommand; neither needs the optimiser's time.
target_compile_definitions(understudy_cli PUBLIC CLI11_COMPILE UNDERSTUDY_VERSION="${PROJECT_VERSION}")
target_compile_options(understudy_cli PUBLIC -Og)
understudy_precompile(understudy_cli understudy_cli <CLI/CLI.hpp>)

understudy_program(understudy cli/main.cpp cli/view.cpp cli/demo.cpp)
target_link_libraries(understudy PRIVATE understudy_cli understudy_viewer)
understudy_precompile(understudy understudy_cli)

# What a game loads to run a command in its own process.
add_library(understudy_command MODULE cli/modules/command/entry.cpp)
target_link_libraries(understudy_command PRIVATE understudy_cli)
target_link_options(understudy_command PRIVATE LINKER:--exclude-libs,ALL,--gc-sections,-Bsymbolic)
set_target_properties(understudy_command PROPERTIES LINK_LIBRARY_OVERRIDE "WHOLE_ARCHIVE,understudy_engine,understudy_games")
understudy_precompile(understudy_command understudy_cli)

add_subdirectory(bindings/python)

if(UNDERSTUDY_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
