file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
add_library(keyloom_gui STATIC ${sources})
set_target_properties(keyloom_gui PROPERTIES AUTOMOC ON)
target_link_libraries(keyloom_gui PUBLIC keyloom_core Qt6::Widgets PRIVATE Qt6::Svg)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB bundled CONFIGURE_DEPENDS ${resources}/icons/*.svg ${resources}/examples/*.json ${resources}/*.qss)
qt_add_resources(keyloom_gui bundled PREFIX / BASE ${resources} FILES ${bundled})

add_executable(keyloom main.cpp)
set_target_properties(keyloom PROPERTIES WIN32_EXECUTABLE ON)
target_link_libraries(keyloom PRIVATE keyloom_gui)
