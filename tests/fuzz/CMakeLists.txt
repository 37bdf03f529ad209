# Any compiler checks the targets; scripts/fuzz links them, which takes Clang.
add_library(fuzz_targets OBJECT targets.cpp)
target_link_libraries(fuzz_targets PUBLIC keyloom_core)
add_executable(fuzz EXCLUDE_FROM_ALL)
target_link_libraries(fuzz PRIVATE fuzz_targets -fsanitize=fuzzer)
