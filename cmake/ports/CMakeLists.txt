# One ready-built package, for the platform whose toolchain file in this folder is given. `./dev runtimes` makes all.
cmake_minimum_required(VERSION 3.25)
project(ports LANGUAGES C CXX)

cmake_path(GET CMAKE_TOOLCHAIN_FILE STEM platform)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
add_subdirectory(${root} understudy EXCLUDE_FROM_ALL)
get_directory_property(version DIRECTORY ${root} DEFINITION PROJECT_VERSION)
if(EMSCRIPTEN)
  add_subdirectory(${root}/bindings/web web)
  return()
endif()

if(GODOT)
  add_subdirectory(${root}/bindings/godot godot)
endif()

set_target_properties(understudy_c PROPERTIES EXCLUDE_FROM_ALL OFF EXPORT_NAME c)
install(TARGETS understudy_c EXPORT understudy RUNTIME DESTINATION bin LIBRARY DESTINATION lib ARCHIVE DESTINATION lib)
install(FILES ${root}/sdk/c/understudy.h ${root}/bindings/imgui/understudy_imgui.h DESTINATION include)
install(EXPORT understudy NAMESPACE understudy:: FILE understudy-config.cmake DESTINATION lib/cmake/understudy)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(understudy-config-version.cmake VERSION ${version} COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/understudy-config-version.cmake DESTINATION lib/cmake/understudy)
install(FILES ${root}/examples/first_lesson.c first_lesson/CMakeLists.txt DESTINATION first_lesson)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME understudy-${version}-${platform})
if(WIN32)
  set(needs "Windows 10 or later. It was tested under Wine, and not on Windows itself")
  set(CPACK_GENERATOR ZIP)
  # An import library of Microsoft's kind, which MinGW reads too, takes the place of MinGW's.
  set_target_properties(understudy_c PROPERTIES IMPORT_PREFIX "" IMPORT_SUFFIX .lib)
  target_link_options(understudy_c PRIVATE LINKER:--output-def,${PROJECT_BINARY_DIR}/understudy.def)
  install(CODE "execute_process(COMMAND llvm-dlltool -m i386:x86-64 -d \"${PROJECT_BINARY_DIR}/understudy.def\"
    -D understudy.dll -l \"\${CMAKE_INSTALL_PREFIX}/lib/understudy.lib\" COMMAND_ERROR_IS_FATAL ANY)")
elseif(APPLE)
  set(needs "macOS 13 or later. **It was built on Linux, and has never been run**")
  string(APPEND CPACK_PACKAGE_FILE_NAME -never-run)
else()
  set(needs "glibc 2.34 or later")
  # conda-forge's GCC has every library look in the compiler's own folder first.
  install(CODE "execute_process(COMMAND patchelf --remove-rpath \"\${CMAKE_INSTALL_PREFIX}/lib/libunderstudy.so\"
    COMMAND_ERROR_IS_FATAL ANY)")
endif()
configure_file(README.md.in README.md @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/README.md DESTINATION .)
set(CPACK_STRIP_FILES ON)
include(CPack)
