#include "tests/support/programs.h"

#include <QDir>
#include <QStandardPaths>

namespace keyloom::testing {

std::string whyMissing(const std::vector<std::string>& programs) {
    for (const std::string& program : programs)
        if (QStandardPaths::findExecutable(QString::fromStdString(program)).isEmpty())
            return program + " is not on the PATH.";
    return {};
}

std::string cliPath() {
    return QCoreApplication::applicationDirPath().toStdString() + "/keyloom-cli";
}

std::string nodeModules() {
    return QDir::cleanPath(QStandardPaths::findExecutable("tsc") + "/../..").toStdString();
}

QProcessEnvironment closedEnvironment() {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const QString& name : environment.keys())
        if (name.startsWith("AWS_") || name.endsWith("_proxy", Qt::CaseInsensitive))
            environment.remove(name);
    environment.insert("AWS_EC2_METADATA_DISABLED", "true");
    environment.insert("AWS_CONFIG_FILE", QProcess::nullDevice());
    environment.insert("AWS_SHARED_CREDENTIALS_FILE", QProcess::nullDevice());
    environment.insert("AWS_ACCESS_KEY_ID", "dummy");
    environment.insert("AWS_SECRET_ACCESS_KEY", "dummy");
    environment.insert("AWS_REGION", "us-east-1");
    environment.insert("AWS_DEFAULT_REGION", "us-east-1");
    environment.insert("CDK_DISABLE_CLI_TELEMETRY", "true");
    environment.insert("CHECKPOINT_DISABLE", "1");
    return environment;
}

ProgramResult runProgram(const std::string& program, const std::vector<std::string>& arguments,
                         const RunOptions& options) {
    QStringList words;
    for (const std::string& argument : arguments)
        words << QString::fromStdString(argument);
    QProcessEnvironment environment = closedEnvironment();
    for (const auto& [name, value] : options.environment) {
        if (value.empty())
            environment.remove(QString::fromStdString(name));
        else
            environment.insert(QString::fromStdString(name), QString::fromStdString(value));
    }
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(QString::fromStdString(options.folder));
    process.start(QString::fromStdString(program), words);
    process.write(QByteArray::fromStdString(options.input));
    process.closeWriteChannel();
    const bool finished = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
    return {finished ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

} // namespace keyloom::testing
