include(GNUInstallDirs)

set(desktop ${PROJECT_SOURCE_DIR}/resources/desktop)
set(data ${CMAKE_INSTALL_DATADIR})
file(ARCHIVE_CREATE OUTPUT ${PROJECT_BINARY_DIR}/nodefit.1.gz PATHS ${desktop}/nodefit.1 FORMAT raw COMPRESSION GZip)

install(TARGETS nodefit)
install(FILES resources/icons/nodefit.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(FILES ${desktop}/nodefit.desktop DESTINATION ${data}/applications)
install(FILES ${desktop}/org.nodefit.nodefit.metainfo.xml DESTINATION ${data}/metainfo)
install(FILES ${desktop}/completion.bash DESTINATION ${data}/bash-completion/completions RENAME nodefit)
install(FILES ${PROJECT_BINARY_DIR}/nodefit.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md NOTICES.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY resources/examples resources/catalogue resources/licences DESTINATION ${CMAKE_INSTALL_DOCDIR}/resources
        REGEX "catalogue/.*csv" EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The nodefit project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Capacity planner for JupyterHub, Kubernetes, Nomad and Spark clusters")
set(CPACK_PACKAGE_DESCRIPTION "Shows how many pods fit a node, and which nodes to buy. It works offline.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION admin)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Plugins and fonts are loaded at run time, so no library names them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-inter | fonts-dejavu-core")
include(CPack)
