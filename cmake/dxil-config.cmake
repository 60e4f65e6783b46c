# find_package(dxil) gives dxil_add_shader(), DXIL_COMPILER, DXIL_PLUGIN and DXIL_LLVM_VERSION.
# docs/install.md has an example.

if(CMAKE_VERSION VERSION_LESS 3.20)
  message(FATAL_ERROR "dxil needs CMake 3.20 or later, to follow a shader's includes")
endif()
cmake_policy(VERSION 3.20)

get_filename_component(_dxil_home "${CMAKE_CURRENT_LIST_DIR}/../../dxil" ABSOLUTE)
set(DXIL_COMPILER "${_dxil_home}/dxil-clang" CACHE INTERNAL "")
set(DXIL_PLUGIN "${_dxil_home}/libdxil.so" CACHE INTERNAL "")
# scripts/install fills this in.
set(DXIL_LLVM_VERSION @LLVM_MAJOR@ CACHE INTERNAL "")

# Gives a generator expression for `flag` joined to each item that does not come out empty. The items
# pass through a property, so that a `,` or `>` in one stays text.
function(_dxil_flag_for_each result target flag items)
  # A list inside a generator expression arrives with its separators escaped.
  if(items MATCHES "\\$<")
    string(REPLACE "\\;" ";" items "${items}")
  endif()
  string(MAKE_C_IDENTIFIER "DXIL${flag}" property)
  set_property(TARGET "${target}" PROPERTY "${property}" "${items}")
  set(list "$<TARGET_GENEX_EVAL:${target},$<TARGET_PROPERTY:${target},${property}>>")
  set(is_empty "$<STREQUAL:$<JOIN:${list},>,>")
  set("${result}" "$<$<NOT:${is_empty}>:${flag}$<JOIN:${list},$<SEMICOLON>${flag}>>" PARENT_SCOPE)
endfunction()

# dxil_add_shader(<target> SOURCE <file> [PROFILE <profile>] [ENTRY <name>] [OUTPUT <file>]
#                 [HEADER <file>] [VARIABLE <name>] [DEFINES <macro>...]
#                 [INCLUDE_DIRECTORIES <folder>...] [OPTIONS <flag>...])
function(dxil_add_shader target)
  cmake_parse_arguments(PARSE_ARGV 1 arg ""
    "SOURCE;PROFILE;ENTRY;OUTPUT;HEADER;VARIABLE" "DEFINES;INCLUDE_DIRECTORIES;OPTIONS")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "dxil_add_shader(${target}): unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  elseif(NOT DEFINED arg_SOURCE)
    message(FATAL_ERROR "dxil_add_shader(${target}): SOURCE is missing")
  endif()
  if(NOT DEFINED arg_PROFILE)
    set(arg_PROFILE cs_6_0)
  endif()
  if(NOT DEFINED arg_OUTPUT)
    set(arg_OUTPUT "${target}.dxil")
  endif()

  get_filename_component(source "${arg_SOURCE}" ABSOLUTE)
  get_filename_component(output "${arg_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  set(outputs "${output}")
  set(folders "")
  set(flags -T "${arg_PROFILE}" -Fo "${output}" -MF "${output}.d")
  if(DEFINED arg_HEADER)
    get_filename_component(header "${arg_HEADER}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
    list(APPEND outputs "${header}")
    list(APPEND flags -Fh "${header}")
  endif()
  if(DEFINED arg_ENTRY)
    list(APPEND flags -E "${arg_ENTRY}")
  endif()
  if(DEFINED arg_VARIABLE)
    list(APPEND flags -Vn "${arg_VARIABLE}")
  endif()
  set(include_path "")
  foreach(folder IN LISTS arg_INCLUDE_DIRECTORIES)
    if(NOT folder MATCHES "\\$<|>")
      get_filename_component(folder "${folder}" ABSOLUTE)
    endif()
    list(APPEND include_path "${folder}")
  endforeach()
  foreach(file IN LISTS outputs)
    get_filename_component(folder "${file}" DIRECTORY)
    list(APPEND folders "${folder}")
  endforeach()

  add_custom_target("${target}" ALL DEPENDS ${outputs})
  _dxil_flag_for_each(defines "${target}" -D "${arg_DEFINES}")
  _dxil_flag_for_each(includes "${target}" -I "${include_path}")
  get_filename_component(home "${DXIL_PLUGIN}" DIRECTORY)
  add_custom_command(
    OUTPUT ${outputs}
    COMMAND "${CMAKE_COMMAND}" -E make_directory ${folders}
    COMMAND "${DXIL_COMPILER}" ${flags} "${defines}" "${includes}" "${arg_OPTIONS}" "${source}"
    DEPENDS "${source}" "${DXIL_COMPILER}" "${DXIL_PLUGIN}" "${home}/libdxil_hlsl.so"
    DEPFILE "${output}.d"
    COMMENT "Compiling shader ${target}"
    COMMAND_EXPAND_LISTS
    VERBATIM)
endfunction()
