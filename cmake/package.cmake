# What is installed. A runtime build gives the C and C++ libraries. A full build gives the C library and the
# command, with all the libraries that it needs; for a wheel, the command and the Python package.
# LibTorch would make those several times larger, so it is an add-on: the component `tune` of a runtime build.

# The code that installs, in FOLDER, the libraries that the installed programs need.
function(understudy_bundling result folder)
  list(JOIN ARGN " " programs)
  set(${result} "set(prefixes [[${CMAKE_PREFIX_PATH}]])
    execute_process(COMMAND python3 [[${PROJECT_SOURCE_DIR}/cmake/bundle/bundle.py]] ${programs}
      --destination ${folder} --prefixes \${prefixes} --compiler [[${CMAKE_C_COMPILER}]]
      WORKING_DIRECTORY \$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX} COMMAND_ERROR_IS_FATAL ANY)" PARENT_SCOPE)
endfunction()

if(NOT SKBUILD)
  install(TARGETS understudy_c EXPORT understudy)
  install(FILES sdk/c/understudy.h bindings/imgui/understudy_imgui.h TYPE INCLUDE)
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
  if(TARGET understudy_torch)
    install(TARGETS understudy_torch LIBRARY DESTINATION lib/understudy COMPONENT tune EXCLUDE_FROM_ALL)
    understudy_bundling(code lib/understudy/tune lib/understudy/libunderstudy_torch.so)
    install(CODE "${code}" COMPONENT tune EXCLUDE_FROM_ALL)
  endif()
else()
  list(REMOVE_ITEM modules understudy_torch)
  install(TARGETS understudy ${modules} LIBRARY DESTINATION lib/understudy)
  list(TRANSFORM modules REPLACE ".+" "lib/understudy/lib\\0.so" OUTPUT_VARIABLE programs)
  if(SKBUILD)
    install(TARGETS _native LIBRARY DESTINATION .)
    install(FILES ${PROJECT_BINARY_DIR}/python/understudy/_native.pyi DESTINATION .)
    list(APPEND programs $<TARGET_FILE_NAME:_native>)
  else()
    install(TARGETS understudy_command LIBRARY DESTINATION lib/understudy)
    list(APPEND programs lib/understudy/libunderstudy_command.so)
    # In place of the compiler's own folder, which it writes into everything that it links.
    install(CODE [[execute_process(COMMAND patchelf --set-rpath $ORIGIN/understudy
      $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/lib/libunderstudy.so COMMAND_ERROR_IS_FATAL ANY)]])
  endif()
  understudy_bundling(code lib/understudy bin/understudy ${programs})
  install(CODE "${code}")

  # With this build's settings, so that the compiler's cache serves both.
  set(pip_wheel python -m pip wheel --no-build-isolation --no-deps --no-index --wheel-dir ${PROJECT_BINARY_DIR})
  foreach(setting CXX_COMPILER CXX_COMPILER_LAUNCHER COMPILE_WARNING_AS_ERROR)
    list(APPEND pip_wheel -C cmake.define.CMAKE_${setting}=${CMAKE_${setting}})
  endforeach()
  set(platform manylinux_2_34_${CMAKE_SYSTEM_PROCESSOR})
  add_custom_target(wheel USES_TERMINAL
    COMMAND rm -f understudy-*.whl
    COMMAND ${pip_wheel} -C cmake.define.CMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH} -C wheel.tags=cp312-abi3-${platform}
      ${PROJECT_SOURCE_DIR})

  # The add-on's wheel, and from the same build its archive, whose top folder is the main archive's.
  find_program(pixi pixi HINTS ${PROJECT_SOURCE_DIR}/.tools/pixi/bin)
  set(top understudy-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME})
  add_custom_target(add_on USES_TERMINAL
    COMMAND ${pixi} install --manifest-path ${PROJECT_SOURCE_DIR}/pixi.toml --environment tune
    COMMAND rm -rf understudy_tune-*.whl ${top}
    COMMAND ${pip_wheel} -C wheel.tags=py3-none-${platform}
      -C "'cmake.define.CMAKE_PREFIX_PATH=${PROJECT_SOURCE_DIR}/.pixi/envs/tune$<SEMICOLON>${CMAKE_PREFIX_PATH}'"
      ${PROJECT_SOURCE_DIR}/bindings/python/tune
    COMMAND ${CMAKE_COMMAND} --install ${PROJECT_SOURCE_DIR}/build-add-on --component tune --strip
      --prefix ${PROJECT_BINARY_DIR}/${top}
    COMMAND tar --remove-files -czf understudy-tune-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}.tar.gz ${top})
endif()

set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
include(CPack)
