find_package(CURL REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(simdjson REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(PDQSORT_INCLUDE pdqsort.h REQUIRED)
find_path(GRAPHVIZ_INCLUDE gvc.h PATH_SUFFIXES graphviz REQUIRED)
find_library(GRAPHVIZ_GVC gvc REQUIRED)
find_library(GRAPHVIZ_CGRAPH cgraph REQUIRED)
find_library(GRAPHVIZ_DOT gvplugin_dot_layout PATH_SUFFIXES graphviz REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(keyloom_core STATIC ${sources})
target_include_directories(keyloom_core PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(keyloom_core SYSTEM PRIVATE ${PDQSORT_INCLUDE})
set_property(SOURCE diagram/dot_layout.cpp PROPERTY INCLUDE_DIRECTORIES ${GRAPHVIZ_INCLUDE})
target_compile_definitions(keyloom_core PUBLIC KEYLOOM_VERSION="${PROJECT_VERSION}")
target_link_libraries(keyloom_core
  PUBLIC Qt6::Core fmt::fmt
  PRIVATE CURL::libcurl nlohmann_json::nlohmann_json simdjson::simdjson yaml-cpp ZLIB::ZLIB ${CSV_LIBRARY}
          ${GRAPHVIZ_DOT} ${GRAPHVIZ_GVC} ${GRAPHVIZ_CGRAPH})

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE bundled CONFIGURE_DEPENDS ${resources}/data/* ${resources}/templates/*)
qt_add_resources(keyloom_core core_data PREFIX / BASE ${resources} FILES ${bundled})
