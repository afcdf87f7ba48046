# Everything above the runtime: files, engine, games, studies, command line and tests.
foreach(package Arrow Parquet HighFive nlohmann_json tomlplusplus glm CLI11 indicators Freetype GIF glfw3 pugixml)
  find_package(${package} REQUIRED)
endforeach()
set(text_formats nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)

# libzip's CMake package asks for the headers of every compressor that it can use.
foreach(library zip utf8proc)
  find_library(${library}_library ${library} REQUIRED)
endforeach()
understudy_layer(common USES core)
target_link_libraries(understudy_common PUBLIC glm::glm)
add_custom_target(check_includes COMMAND ${CMAKE_COMMAND} -Droot=${PROJECT_SOURCE_DIR}
  -P ${CMAKE_CURRENT_LIST_DIR}/check_includes.cmake)
add_dependencies(understudy_common check_includes)
understudy_layer(datasets USES common learner LINKS Arrow::arrow_shared Parquet::parquet_shared
  HighFive::HighFive pugixml::pugixml ${zip_library} ${utf8proc_library} ${text_formats})
find_package(Protobuf CONFIG REQUIRED)
add_library(unity_messages STATIC datasets/arrays/unity.proto)
protobuf_generate(TARGET unity_messages APPEND_PATH PROTOC_OUT_DIR ${PROJECT_BINARY_DIR}/messages)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/messages)
target_include_directories(unity_messages SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/messages)
target_link_libraries(unity_messages PUBLIC protobuf::libprotobuf)
target_link_libraries(understudy_datasets PRIVATE unity_messages)
understudy_layer(engine USES sdk datasets LINKS ${text_formats})
include(cmake/shipped_plays.cmake)
understudy_ship_plays(${PROJECT_BINARY_DIR}/shipped_plays.cpp)
target_sources(understudy_engine PRIVATE ${PROJECT_BINARY_DIR}/shipped_plays.cpp)
# These come with no CMake package, or with one that asks for SDL and Vulkan.
foreach(library cairo imgui implot GL)
  find_library(${library}_library ${library} REQUIRED)
endforeach()
understudy_layer(animation USES core LINKS Eigen3::Eigen)
target_link_libraries(understudy_animation PUBLIC glm::glm)
understudy_layer(render USES engine animation LINKS ${cairo_library} Freetype::Freetype GIF::GIF ${text_formats})
include(cmake/webxr.cmake)
find_file(font IBMPlexSans-Medium.ttf PATH_SUFFIXES fonts REQUIRED)
set_source_files_properties(render/font.cpp PROPERTIES COMPILE_DEFINITIONS UNDERSTUDY_FONT="${font}")
understudy_layer(playbook USES render LINKS ${text_formats})
understudy_layer(games USES playbook LINKS ${text_formats})
understudy_layer(studies USES games neural LINKS ${text_formats} nanoflann::nanoflann)
target_compile_definitions(understudy_studies PRIVATE UNDERSTUDY_VERSION="${PROJECT_VERSION}")

understudy_layer(viewer USES studies LINKS glfw ${imgui_library} ${implot_library} ${GL_library} ${cairo_library})
# It only lays out widgets, and ImGui itself is optimised.
target_compile_options(understudy_viewer PRIVATE -O1)

# Games and rule types register themselves, so nothing names their object files.
function(understudy_program name)
  add_executable(${name} ${ARGN})
  understudy_compile_by_folder(${name})
  target_link_libraries(${name} PRIVATE understudy_studies nlohmann_json::nlohmann_json)
  set_target_properties(${name} PROPERTIES LINK_LIBRARY_OVERRIDE "WHOLE_ARCHIVE,understudy_engine,understudy_games")
endfunction()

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
understudy_program(understudy ${commands} ${PROJECT_BINARY_DIR}/cli11.cpp)
target_link_libraries(understudy PRIVATE understudy_viewer CLI11::CLI11 indicators::indicators)
# CLI11 is compiled once, not in every subcommand; neither needs the optimiser's time.
target_compile_definitions(understudy PRIVATE CLI11_COMPILE UNDERSTUDY_VERSION="${PROJECT_VERSION}")
target_compile_options(understudy PRIVATE -Og)

understudy_program(bench_clone bench/clone.cpp)
understudy_program(bench_own_games bench/own_games.cpp bench/plain_soccer.cpp)
understudy_program(bench_dial bench/dial.cpp)
understudy_program(bench_frames bench/frames.cpp)
target_link_libraries(bench_frames PRIVATE understudy_viewer)
understudy_program(bench_replay bench/replay.cpp)
understudy_program(bench_corrections bench/corrections.cpp)
understudy_program(bench_budget_inputs bench/budget_inputs.cpp)
understudy_program(bench_budget_guest bench/budget_guest.cpp)
add_executable(bench_scale_c bench/scale_c.cpp)
target_link_libraries(bench_scale_c PRIVATE understudy::c)
# Only `./dev bench budget` installs ONNX Runtime and builds this.
set(onnx ${PROJECT_SOURCE_DIR}/.pixi/envs/onnx)
add_executable(bench_budget EXCLUDE_FROM_ALL bench/budget.cpp bench/budget_peer.cpp)
target_include_directories(bench_budget SYSTEM PRIVATE ${onnx}/include/onnxruntime/core/session)
target_link_libraries(bench_budget PRIVATE understudy_sdk nlohmann_json::nlohmann_json ${onnx}/lib/libonnxruntime.so)

add_subdirectory(bindings/python)

enable_testing()
add_subdirectory(tests)
