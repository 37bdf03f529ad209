add_subdirectory(cli)
add_subdirectory(gui)
include(install.cmake)
