cmake_minimum_required(VERSION 3.21)
file(STRINGS packaging/version.txt version)
project(kirin VERSION ${version} LANGUAGES C)
include(GNUInstallDirs)
file(GLOB templates packaging/kirin-build/templates/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS packaging/version.txt include/kirin.h ${templates})

include(CMakeDependentOption)
cmake_dependent_option(KIRIN_COMMANDS "Build and install kirin and kirin-patch" ${PROJECT_IS_TOP_LEVEL} "NOT ANDROID" OFF)
find_program(KIRIN_GO go REQUIRED NO_CMAKE_FIND_ROOT_PATH)
include(packaging/toolchain.cmake)

# packaging/kirin-build does the compiling. It runs on this machine, whatever
# the environment tells Go about the target.
set(kirin_build
  ${CMAKE_COMMAND} -E env GOOS= GOARCH= CGO_ENABLED=0 GOWORK=off
  ${KIRIN_GO} -C ${PROJECT_SOURCE_DIR} run ./packaging/kirin-build --out=${PROJECT_BINARY_DIR} ${toolchain_options})

execute_process(COMMAND_ERROR_IS_FATAL ANY OUTPUT_VARIABLE names COMMAND ${kirin_build}
  --prefix=${CMAKE_INSTALL_PREFIX} --libdir=${CMAKE_INSTALL_LIBDIR} --bindir=${CMAKE_INSTALL_BINDIR}
  --includedir=${CMAKE_INSTALL_INCLUDEDIR} metadata names)
foreach(key shared link static static_libs exe)
  string(REGEX MATCH "(^|\n)${key}=([^\n]*)" line "${names}")
  separate_arguments(${key} UNIX_COMMAND "${CMAKE_MATCH_2}")
endforeach()

# Adds the target kirin-build-<product>, which makes the files that follow.
function(kirin_product product in_all)
  set(depfile ${PROJECT_BINARY_DIR}/${product}.d)
  list(TRANSFORM ARGN PREPEND ${PROJECT_BINARY_DIR}/ OUTPUT_VARIABLE files)
  list(POP_FRONT files file)
  add_custom_command(OUTPUT ${file} BYPRODUCTS ${files} DEPFILE ${depfile}
    COMMAND ${kirin_build} --depfile=${depfile} ${product} VERBATIM)
  add_custom_target(kirin-build-${product} ${in_all} DEPENDS ${file})
endfunction()

# A subproject builds only the library that its parent links to.
if(PROJECT_IS_TOP_LEVEL)
  set(all ALL)
else()
  set(all "")
endif()

kirin_product(shared "${all}" ${shared} ${link})
add_library(kirin::kirin SHARED IMPORTED GLOBAL)
add_dependencies(kirin::kirin kirin-build-shared)
target_include_directories(kirin::kirin INTERFACE ${PROJECT_SOURCE_DIR}/include)
set_property(TARGET kirin::kirin PROPERTY IMPORTED_LOCATION ${PROJECT_BINARY_DIR}/${shared})
if(WIN32)
  set_property(TARGET kirin::kirin PROPERTY IMPORTED_IMPLIB ${PROJECT_BINARY_DIR}/${link})
elseif(APPLE)
  set_property(TARGET kirin::kirin PROPERTY IMPORTED_SONAME @rpath/${shared})
else()
  set_property(TARGET kirin::kirin PROPERTY IMPORTED_SONAME ${shared})
endif()

if(static)
  kirin_product(static "${all}" ${static})
  add_library(kirin::static STATIC IMPORTED GLOBAL)
  add_dependencies(kirin::static kirin-build-static)
  target_include_directories(kirin::static INTERFACE ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(kirin::static INTERFACE ${static_libs})
  set_property(TARGET kirin::static PROPERTY IMPORTED_LOCATION ${PROJECT_BINARY_DIR}/${static})
endif()

if(KIRIN_COMMANDS)
  foreach(command kirin kirin-patch)
    kirin_product(${command} ALL ${command}${exe})
    install(PROGRAMS ${PROJECT_BINARY_DIR}/${command}${exe} TYPE BIN)
  endforeach()
endif()

if(PROJECT_IS_TOP_LEVEL)
  install(IMPORTED_RUNTIME_ARTIFACTS kirin::kirin)
  foreach(file ${link} ${static})
    install(FILES ${PROJECT_BINARY_DIR}/${file} TYPE LIB)
  endforeach()
  install(FILES include/kirin.h TYPE INCLUDE)
  install(FILES ${PROJECT_BINARY_DIR}/kirin.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
  install(FILES ${PROJECT_BINARY_DIR}/kirin-config.cmake ${PROJECT_BINARY_DIR}/kirin-config-version.cmake
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/kirin)
endif()
