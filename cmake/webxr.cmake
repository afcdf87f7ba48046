# Bundles the WebXR page's script with three.js, for render/webxr/page.cpp to embed. If npm is missing or fails, the
# bundle is empty, only that export refuses, and the next build tries again.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  set(source ${PROJECT_SOURCE_DIR}/render/webxr)
  set(folder ${PROJECT_BINARY_DIR}/webxr)
  file(GLOB scripts CONFIGURE_DEPENDS ${source}/*.js ${source}/package.json)
  add_custom_command(OUTPUT ${folder}/bundled BYPRODUCTS ${folder}/page.js DEPENDS ${scripts}
    COMMAND ${CMAKE_COMMAND} -Dsource=${source} -Dfolder=${folder} -P ${CMAKE_CURRENT_LIST_FILE})
  add_custom_target(webxr DEPENDS ${folder}/bundled)
  add_dependencies(understudy_render webxr)
  set_source_files_properties(render/webxr/page.cpp PROPERTIES OBJECT_DEPENDS "${folder}/page.js;${source}/page.html"
    COMPILE_DEFINITIONS "UNDERSTUDY_SCRIPT=\"${folder}/page.js\";UNDERSTUDY_PAGE=\"${source}/page.html\"")
  return()
endif()

file(REMOVE ${folder}/bundled)
file(COPY ${source}/package.json DESTINATION ${folder})
execute_process(COMMAND npm install --silent --no-package-lock --no-audit --no-fund
  WORKING_DIRECTORY ${folder} TIMEOUT 300 RESULT_VARIABLE failure)
if(NOT failure EQUAL 0)
  message(WARNING "npm could not install three.js (${failure}), so this build cannot export .html replays")
  file(CONFIGURE OUTPUT ${folder}/page.js CONTENT "")
  return()
endif()
set(ENV{NODE_PATH} ${folder}/node_modules)
execute_process(COMMAND ${folder}/node_modules/.bin/esbuild ${source}/page.js --bundle --minify --format=esm
  --log-level=warning --outfile=${folder}/page.js COMMAND_ERROR_IS_FATAL ANY)
file(TOUCH ${folder}/bundled)
