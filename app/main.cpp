#include "app/output.h"
#include "core/base/guard.h"
#include "core/base/wording.h"
#include "ui/widgets/guardedapplication.h"
#include "ui/window/mainwindow.h"

#include <QApplication>
#include <QFileInfo>
#include <QGuiApplication>
#include <QLoggingCategory>

#include "app/terminalprogress.h"
#include <QScopeGuard>
#include <memory>

using namespace nodefit;

namespace {

QString usage(const QList<Command>& commands)
{
    QString text = Tr::tr("Usage: nodefit [FILE…]            open the window on a plan, or on any file that it reads\n"
                          "       nodefit COMMAND [OPTIONS]  work without a display\n\n"
                          "A capacity planner for JupyterHub, Nomad and Spark clusters.\n\nCommands:\n");
    for (const Command& command : commands)
        text += "  " + (command.name + u' ' + command.arguments.join(u' ')).leftJustified(20) + command.summary + u'\n';
    return text +
           Tr::tr("\nnodefit COMMAND --help lists a command's options; nodefit --version gives the version.\n"
                  "A file of - is standard input.\n"
                  "Exit status: 0 done, 1 check, audit, rehearse or --check found an error, 2 bad input or usage.\n");
}

ExitStatus printVersion()
{
    print("nodefit " NODEFIT_VERSION "\n");
    return Done;
}

int runCommand(const Command& command, int argc, char** argv)
{
    if (command.draws) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        QLoggingCategory::setFilterRules("default.warning=false"); // Such as that there is no desktop session.
        qunsetenv("QT_QPA_PLATFORMTHEME");                         // A desktop's theme would look for its display.
    }
    int ownArguments = 1; // Qt would take --style for itself.
    const std::unique_ptr<QCoreApplication> application = command.draws
                                                              ? std::make_unique<QGuiApplication>(ownArguments, argv)
                                                              : std::make_unique<QCoreApplication>(ownArguments, argv);
    QStringList arguments;
    for (int index = 1; index < argc; ++index)
        arguments.append(QString::fromLocal8Bit(argv[index]));

    const QString synopsis = "nodefit " + command.name + u' ' + command.arguments.join(u' ') + " [OPTIONS]";
    QCommandLineParser parser;
    parser.setApplicationDescription(command.summary);
    parser.addOptions(command.options);
    parser.addOption(scenarioOption());
    parser.addOptions(
        {{QStringList{"h", "help"}, Tr::tr("Show this help.")}, {"version", Tr::tr("Show the version.")}});
    if (!parser.parse(arguments))
        throw InputError(Tr::tr("%1 See nodefit %2 --help.").arg(parser.errorText(), command.name));
    if (parser.isSet("version"))
        return printVersion();
    if (parser.isSet("help")) {
        print((Tr::tr("Usage: %1\n").arg(synopsis) + parser.helpText().section(u'\n', 1)).toUtf8());
        return Done;
    }
    const qsizetype surplus = parser.positionalArguments().size() - command.arguments.size();
    if (surplus < (command.arguments.last().startsWith(u'[') ? -1 : 0) ||
        (surplus > 0 && !command.arguments.last().contains(u'…')))
        throw InputError(Tr::tr("usage: %1").arg(synopsis));
    protectInputs(command, parser);
    commandProgress(); // Its clock starts.
    const auto ending = qScopeGuard(endProgressLine);
    return command.run(parser);
}

int runWindow(const QStringList& paths, char** argv)
{
#ifdef Q_OS_LINUX
    // Qt would abort with a page about its plugins.
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
        qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        throw InputError(
            Tr::tr("there is no display for the window; nodefit --help lists the commands that need none"));
#endif
    int ownArguments = 1;
    const GuardedApplication application(ownArguments, argv);
    QGuiApplication::setDesktopFileName("nodefit");
    MainWindow window;
    window.start(paths);
    return QApplication::exec();
}

int dispatch(int argc, char** argv)
{
    const QList<Command> commands{fitCommand(),    checkCommand(),    exportCommand(), reportCommand(),
                                  importCommand(), auditCommand(),    resizeCommand(), rankCommand(),
                                  fleetCommand(),  rehearseCommand(), replayCommand(), sparkCommand(),
                                  adviseCommand(), scaleCommand(),    diffCommand(),   compareCommand()};
    const QString first = argc > 1 ? QString::fromLocal8Bit(argv[1]) : QString();
    QStringList names;
    for (const Command& command : commands) {
        if (command.name == first)
            return runCommand(command, argc, argv);
        names.append(command.name);
    }
    if (first == "--version" || first == "-v")
        return printVersion();
    if (first == "--help" || first == "-h" || first == "help") {
        print(usage(commands).toUtf8());
        return Done;
    }
    if (first.startsWith(u'-'))
        throw InputError(Tr::tr("unknown option %1; see nodefit --help").arg(cited(first)));
    QStringList paths;
    for (int index = 1; index < argc; ++index) {
        if (!QFileInfo::exists(paths.emplace_back(QString::fromLocal8Bit(argv[index]))))
            throw InputError(Tr::tr("%1 is neither a command nor a file; the commands are %2")
                                 .arg(cited(paths.last()), allOf(names)));
    }
    return runWindow(paths, argv);
}

} // namespace

int main(int argc, char** argv)
{
    QCoreApplication::setOrganizationName("nodefit");
    QCoreApplication::setApplicationName("nodefit");
    QCoreApplication::setApplicationVersion(NODEFIT_VERSION);
    int status = BadInput;
    if (const std::optional<InputError> error = failureOf([&] { status = dispatch(argc, argv); }))
        printError(error->message() == error->cause() ? "nodefit: " + error->cause() : error->message());
    return status;
}
