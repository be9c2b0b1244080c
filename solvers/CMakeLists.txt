# A bundled solver, run as @NAME.
function(add_solver name)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${FOGTRAP_SOLVER_DIR})
  install(TARGETS ${name} DESTINATION ${FOGTRAP_SOLVER_DIR})
endfunction()
