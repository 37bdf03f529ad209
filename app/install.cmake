set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME Application)
set(resources ${PROJECT_SOURCE_DIR}/resources)
set(share ${CMAKE_INSTALL_DATADIR})

add_custom_command(OUTPUT keyloom-cli.1 keyloom-cli.bash DEPENDS keyloom-cli
  COMMAND keyloom-cli manual > keyloom-cli.1
  COMMAND keyloom-cli completion > keyloom-cli.bash)
add_custom_target(shell_help ALL DEPENDS keyloom-cli.1 keyloom-cli.bash)

install(TARGETS keyloom keyloom-cli)
install(FILES ${resources}/desktop/keyloom.desktop DESTINATION ${share}/applications)
install(FILES ${resources}/desktop/keyloom.xml DESTINATION ${share}/mime/packages)
install(FILES ${resources}/icons/keyloom.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
install(FILES ${resources}/desktop/keyloom.1 ${CMAKE_CURRENT_BINARY_DIR}/keyloom-cli.1
  DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/keyloom-cli.bash
  DESTINATION ${share}/bash-completion/completions RENAME keyloom-cli)
install(FILES ${resources}/keyloom.schema.json DESTINATION ${share}/keyloom)
install(DIRECTORY ${resources}/examples DESTINATION ${share}/keyloom)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${share}/doc/keyloom)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION ${share}/doc/keyloom)

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_CONTACT "The Keyloom project")
set(CPACK_PACKAGE_DESCRIPTION "Derives keys from an entity tree, proves and prices access patterns,
and exports infrastructure and code. With a command line for scripts and CI.")
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} Keyloom Application /)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION database)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Loaded while running, so dpkg-shlibdeps does not see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, ca-certificates")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-inter, fonts-jetbrains-mono")
include(CPack)
