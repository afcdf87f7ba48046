# The viewer as a static site, which is left in build/web.
file(GLOB files CONFIGURE_DEPENDS browser/*.cpp render/modules/*/*.cpp)
understudy_program(viewer ${files})
target_link_libraries(viewer PRIVATE understudy_viewer imgui cairo openh264 embind)
target_compile_definitions(viewer PRIVATE UNDERSTUDY_VERSION="${PROJECT_VERSION}")
# Modules are linked in, so each needs a name of its own; browser/system.cpp finds them.
foreach(module cairo h264)
  file(GLOB files render/modules/${module}/*.cpp)
  set_source_files_properties(${files} PROPERTIES COMPILE_DEFINITIONS understudy_module=understudy_${module})
endforeach()
# Binaryen would take minutes over it. A thread can be made only while the page is not waiting for it, hence the pool.
target_link_options(viewer PRIVATE -O1 -sASSERTIONS=0 -sEXPORT_ES6 -sENVIRONMENT=web,worker -sDYNAMIC_EXECUTION=0
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -Wno-pthreads-mem-growth -sINITIAL_MEMORY=128MB
  -sMALLOC=mimalloc -sSTACK_SIZE=4MB -sDEFAULT_PTHREAD_STACK_SIZE=2MB -sPTHREAD_POOL_SIZE=12 -sPTHREAD_POOL_SIZE_STRICT=0
  -sEXPORTED_RUNTIME_METHODS=FS,ENV LINKER:--wrap=dlerror)
add_custom_target(site DEPENDS viewer
  COMMAND node ${CMAKE_CURRENT_LIST_DIR}/assemble.js $<TARGET_FILE_DIR:viewer> ${sources} ${PROJECT_SOURCE_DIR}/build/web)
