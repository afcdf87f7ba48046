# understudy_compile_by_folder(TARGET)
# Makes each folder one translation unit, so that its headers are read once. Names that are private to a file must then
# differ within its folder. Games and rules, which register themselves, all use the same ones, and stay apart.
function(understudy_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${UNDERSTUDY_BY_FOLDER} UNITY_BUILD_MODE GROUP)
  # GCC takes a source file that a unit includes for a header.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    file(STRINGS ${source} registers REGEX "^const bool registered =")
    if(NOT registers)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(GET folder FILENAME name)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${name})
    endif()
  endforeach()
endfunction()
