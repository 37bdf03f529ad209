#include "tests/gui/driver.h"

int main(int argc, char** argv) {
    using namespace keyloom::testing;
    return runWithWindow(argc, argv, [] { return runTests(QCoreApplication::arguments()); });
}
