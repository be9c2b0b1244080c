foreach(name rival trivial_solver)
  add_executable(${name} ${name}.c)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
endforeach()

add_executable(simulated_tune tuning/simulated_tune.c)
target_link_libraries(simulated_tune harness)
set_target_properties(simulated_tune PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
