include(${CMAKE_CURRENT_SOURCE_DIR}/dependencies.cmake)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(PDQSORT_INCLUDE pdqsort.h REQUIRED)
find_path(GRAPHVIZ_INCLUDE gvc.h PATH_SUFFIXES graphviz REQUIRED)
find_library(GRAPHVIZ_GVC gvc REQUIRED)
find_library(GRAPHVIZ_CGRAPH cgraph REQUIRED)
find_library(GRAPHVIZ_DOT gvplugin_dot_layout PATH_SUFFIXES graphviz REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(keyloom_core STATIC ${sources})
target_include_directories(keyloom_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_features(keyloom_core INTERFACE cxx_std_20)
target_include_directories(keyloom_core SYSTEM PRIVATE ${PDQSORT_INCLUDE})
set_property(SOURCE diagram/dot_layout.cpp PROPERTY INCLUDE_DIRECTORIES ${GRAPHVIZ_INCLUDE})
target_compile_definitions(keyloom_core PUBLIC KEYLOOM_VERSION="${PROJECT_VERSION}")
target_link_libraries(keyloom_core
  PUBLIC Qt6::Core fmt::fmt
  PRIVATE CURL::libcurl nlohmann_json::nlohmann_json simdjson::simdjson yaml-cpp ZLIB::ZLIB ${CSV_LIBRARY}
          ${GRAPHVIZ_DOT} ${GRAPHVIZ_GVC} ${GRAPHVIZ_CGRAPH})

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE bundled CONFIGURE_DEPENDS ${resources}/data/* ${resources}/templates/*)
qt_add_resources(keyloom_core core_data PREFIX / BASE ${resources} FILES ${bundled} OUTPUT_TARGETS core_data)

set_target_properties(keyloom_core PROPERTIES EXPORT_NAME core)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/Keyloom)
write_basic_package_version_file(KeyloomConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(TARGETS keyloom_core ${core_data} EXPORT KeyloomTargets
  ARCHIVE COMPONENT Library OBJECTS DESTINATION ${package} COMPONENT Library
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/keyloom)
install(DIRECTORY . DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/keyloom/core COMPONENT Library FILES_MATCHING PATTERN *.h)
install(EXPORT KeyloomTargets NAMESPACE Keyloom:: DESTINATION ${package} COMPONENT Library)
install(FILES KeyloomConfig.cmake dependencies.cmake ${CMAKE_CURRENT_BINARY_DIR}/KeyloomConfigVersion.cmake
  DESTINATION ${package} COMPONENT Library)
