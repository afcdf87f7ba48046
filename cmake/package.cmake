# What is installed. A runtime build gives the C and C++ libraries. A full build gives the C library and the
# command, with all the libraries that it needs; for a wheel, the command and the Python package.

if(NOT SKBUILD)
  install(TARGETS understudy_c EXPORT understudy)
  install(FILES sdk/c/understudy.h TYPE INCLUDE)
  install(DIRECTORY examples docs DESTINATION share/understudy)
  install(DIRECTORY bindings/csharp/ DESTINATION share/understudy/csharp)
  set_target_properties(understudy_c PROPERTIES EXPORT_NAME c)
  install(EXPORT understudy NAMESPACE understudy:: FILE understudy-targets.cmake DESTINATION lib/cmake/understudy)
  include(CMakePackageConfigHelpers)
  write_basic_package_version_file(understudy-config-version.cmake COMPATIBILITY SameMinorVersion)
  install(FILES cmake/understudy-config.cmake ${PROJECT_BINARY_DIR}/understudy-config-version.cmake
    DESTINATION lib/cmake/understudy)
endif()

if(NOT UNDERSTUDY_TOOLS)
  # Static libraries suit only the compiler that made them, so the full build's are left out.
  set_target_properties(understudy_runtime PROPERTIES EXPORT_NAME runtime)
  install(TARGETS understudy_runtime understudy_sdk understudy_learner understudy_recorder understudy_core
    EXPORT understudy)
  install(DIRECTORY ${public_headers}/understudy TYPE INCLUDE PATTERN neural EXCLUDE)
  set(CPACK_PACKAGE_NAME understudy-runtime)
else()
  install(TARGETS understudy RUNTIME_DEPENDENCY_SET libraries)
  # LibTorch would make the package many times larger.
  list(REMOVE_ITEM modules understudy_torch)
  install(TARGETS ${modules} RUNTIME_DEPENDENCY_SET libraries LIBRARY DESTINATION lib/understudy)
  if(SKBUILD)
    install(TARGETS _native RUNTIME_DEPENDENCY_SET libraries LIBRARY DESTINATION .)
    install(FILES ${PROJECT_BINARY_DIR}/python/understudy/_native.pyi DESTINATION .)
  endif()
  # ImGui's library links SDL2, which loads this by name.
  find_package(SDL3 REQUIRED)
  install(IMPORTED_RUNTIME_ARTIFACTS SDL3::SDL3-shared RUNTIME_DEPENDENCY_SET libraries DESTINATION lib/understudy)
  install(CODE "if(POLICY CMP0207)\n  cmake_policy(SET CMP0207 NEW)\nendif()")
  install(RUNTIME_DEPENDENCY_SET libraries POST_EXCLUDE_REGEXES "^(/usr)?/lib" DESTINATION lib/understudy)
  find_program(patchelf patchelf REQUIRED)
  install(CODE "set(patchelf \"${patchelf}\")")
  install(SCRIPT cmake/relocate.cmake)

  # With this build's settings, so that the compiler's cache serves both.
  foreach(setting PREFIX_PATH CXX_COMPILER CXX_COMPILER_LAUNCHER COMPILE_WARNING_AS_ERROR)
    list(APPEND settings --config-settings=cmake.define.CMAKE_${setting}=${CMAKE_${setting}})
  endforeach()
  add_custom_target(wheel USES_TERMINAL COMMAND python -m pip wheel --no-build-isolation --no-deps --no-index
    --wheel-dir ${PROJECT_BINARY_DIR} ${settings} ${PROJECT_SOURCE_DIR})
endif()

set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
include(CPack)
