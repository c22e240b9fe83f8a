file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(nodefit_ui STATIC ${sources})
set_target_properties(nodefit_ui PROPERTIES AUTOMOC ON)
target_link_libraries(nodefit_ui PUBLIC nodefit_core Qt6::Widgets Qt6::Svg Qt6::PrintSupport)
# What most files include. All of QtWidgets would take half as long again.
target_precompile_headers(nodefit_ui PRIVATE <QApplication> <QComboBox> <QDialog> <QFileInfo> <QHeaderView> <QKeyEvent>
                          <QLabel> <QLayout> <QLineEdit> <QMenu> <QMessageBox> <QPainter> <QPlainTextEdit> <QPushButton>
                          <QSplitter> <QTableView> <QTimer> <QToolButton> document/backgroundjob.h document/document.h)
nodefit_warnings(nodefit_ui)
nodefit_unity(nodefit_ui)

set(resource_dir ${PROJECT_SOURCE_DIR}/resources)
file(GLOB resources CONFIGURE_DEPENDS ${resource_dir}/examples/* ${resource_dir}/icons/*.svg)
qt_add_resources(nodefit_ui resources PREFIX / BASE ${resource_dir} FILES ${resources})
