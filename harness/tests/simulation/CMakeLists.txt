add_executable(simulate simulate.c)
target_link_libraries(simulate PRIVATE harness)

add_executable(random-hunter random_hunter.c)
target_include_directories(random-hunter PRIVATE ${PROJECT_SOURCE_DIR}/solvers)
target_link_libraries(random-hunter PRIVATE horse-hunt harness)

set_target_properties(simulate random-hunter PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-programs)
