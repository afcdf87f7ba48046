# The npm package. cmake/ports includes this, with Emscripten as the compiler.
set(package ${CMAKE_CURRENT_BINARY_DIR}/package)

add_executable(understudy_web native/journal.cpp native/module.cpp native/values.cpp)
set_target_properties(understudy_web PROPERTIES OUTPUT_NAME native RUNTIME_OUTPUT_DIRECTORY ${package}/dist)
target_compile_options(understudy_web PRIVATE -Os -Wall -Wextra -Wno-missing-field-initializers)
target_link_libraries(understudy_web PRIVATE understudy_sdk embind)
# The wrapper finds the module's bytes, so the loader needs nothing of Node's that would trouble a bundler. With no
# dynamic execution, it runs under a content security policy.
target_link_options(understudy_web PRIVATE -sEXPORT_ES6 -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
  -sINCOMING_MODULE_JS_API=instantiateWasm -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)

configure_file(package.json.in ${package}/package.json @ONLY)
configure_file(README.md ${package}/README.md COPYONLY)
configure_file(${root}/examples/first_lesson.mjs ${package}/first_lesson.mjs COPYONLY)
add_custom_target(package DEPENDS understudy_web WORKING_DIRECTORY ${root}
  COMMAND npx tsc --project bindings/web --outDir ${package}/dist
  COMMAND ${CMAKE_COMMAND} -E copy bindings/web/src/native.d.ts ${package}/dist
  COMMAND npm pack --silent --pack-destination ${PROJECT_BINARY_DIR} ${package})
