# The library is static, so programs that use the installed one need these too.
find_package(Qt6 6.4 REQUIRED COMPONENTS Core)
find_package(CURL REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(simdjson REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)
