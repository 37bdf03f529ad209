# Too slow for every test run, so built only by name.
add_executable(attack_prover EXCLUDE_FROM_ALL attack_prover.cpp ../core/prove/attack.cpp
  ../core/prove/hostile_design.cpp ../core/prove/hostile_pattern.cpp)
target_link_libraries(attack_prover PRIVATE keyloom_test_support)
