find_package(Qt6 REQUIRED COMPONENTS Test Network)
find_package(rapidcheck REQUIRED)
# Qt Test would put the folder in every command line, and so defeat the compiler cache.
set_property(TARGET Qt6::Test PROPERTY INTERFACE_COMPILE_DEFINITIONS QT_TESTLIB_LIB)

set(KEYLOOM_SHARED_DIR ${PROJECT_SOURCE_DIR}/../shared CACHE PATH "Folder with other people's files to test on")

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(keyloom_test_support STATIC ${support})
target_link_libraries(keyloom_test_support PUBLIC keyloom_core Qt6::Test Qt6::Network rapidcheck)
set_property(SOURCE support/paths.cpp PROPERTY COMPILE_DEFINITIONS
  KEYLOOM_SOURCE_DIR="${PROJECT_SOURCE_DIR}" KEYLOOM_SHARED_DIR="${KEYLOOM_SHARED_DIR}")

# One program for many test classes links quickly. CTest runs each NAME_test.cpp's class on its own.
function(add_test_program name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  add_executable(${name} ${sources})
  target_include_directories(${name} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name} PRIVATE keyloom_test_support)
  list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
  foreach(source ${sources})
    cmake_path(GET source STEM stem)
    add_custom_command(OUTPUT ${stem}.moc DEPENDS ${source} support/test_moc.cmake
      COMMAND ${CMAKE_COMMAND} -DMOC=$<TARGET_FILE:Qt6::moc> -DSOURCE=${source} -DOUTPUT=${stem}.moc
              -P ${CMAKE_CURRENT_SOURCE_DIR}/support/test_moc.cmake)
    target_sources(${name} PRIVATE ${stem}.moc)
    add_test(NAME ${stem} COMMAND ${name} ${stem})
    set_tests_properties(${stem} PROPERTIES TIMEOUT 600)
  endforeach()
endfunction()

add_test_program(core_tests core/*.cpp cli/*.cpp)
add_dependencies(core_tests keyloom-cli)

add_subdirectory(fuzz)
add_subdirectory(long)
add_test_program(gui_tests gui/*.cpp)
target_link_libraries(gui_tests PRIVATE keyloom_gui)

add_executable(window_bench bench/window.cpp gui/driver.cpp)
target_link_libraries(window_bench PRIVATE keyloom_test_support keyloom_gui)

add_executable(check_bench bench/check.cpp)
target_link_libraries(check_bench PRIVATE keyloom_core)

add_executable(infer_bench bench/infer.cpp)
target_link_libraries(infer_bench PRIVATE keyloom_core)

add_executable(design_bench bench/design.cpp)
target_link_libraries(design_bench PRIVATE keyloom_test_support)
