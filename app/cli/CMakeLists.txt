find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(keyloom-cli ${sources})
target_link_libraries(keyloom-cli PRIVATE keyloom_core CLI11::CLI11)
