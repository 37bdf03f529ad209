find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(simdjson REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(PDQSORT_INCLUDE pdqsort.h REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/diagram/[^/]*$")
add_library(keyloom_core STATIC ${sources})
target_include_directories(keyloom_core PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(keyloom_core SYSTEM PRIVATE ${PDQSORT_INCLUDE})
target_compile_definitions(keyloom_core PUBLIC KEYLOOM_VERSION="${PROJECT_VERSION}")
target_link_libraries(keyloom_core
  PUBLIC Qt6::Core fmt::fmt
  PRIVATE nlohmann_json::nlohmann_json simdjson::simdjson ${CSV_LIBRARY})

# A library of its own, so that the command line does not need Graphviz.
find_path(GRAPHVIZ_INCLUDE gvc.h PATH_SUFFIXES graphviz REQUIRED)
find_library(GRAPHVIZ_GVC gvc REQUIRED)
find_library(GRAPHVIZ_CGRAPH cgraph REQUIRED)
find_library(GRAPHVIZ_DOT gvplugin_dot_layout PATH_SUFFIXES graphviz REQUIRED)
file(GLOB diagram CONFIGURE_DEPENDS diagram/*.cpp)
add_library(keyloom_diagram STATIC ${diagram})
target_include_directories(keyloom_diagram SYSTEM PRIVATE ${GRAPHVIZ_INCLUDE})
target_link_libraries(keyloom_diagram
  PUBLIC keyloom_core
  PRIVATE ${GRAPHVIZ_DOT} ${GRAPHVIZ_GVC} ${GRAPHVIZ_CGRAPH})
