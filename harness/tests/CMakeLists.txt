find_library(CMOCKA cmocka REQUIRED)

file(GLOB unit_tests CONFIGURE_DEPENDS unit/test_*.c)
foreach(source ${unit_tests})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} harness ${CMOCKA})
  add_test(NAME ${name} COMMAND ${name})
endforeach()

# Small programs that the tests run as solvers and judges, in build/test-programs.
file(GLOB programs CONFIGURE_DEPENDS programs/*.c)
foreach(source ${programs})
  get_filename_component(name ${source} NAME_WE)
  add_executable(program_${name} ${source})
  set_target_properties(program_${name} PROPERTIES OUTPUT_NAME ${name}
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-programs)
  # A sanitizer would turn their crashes into exits, and add to their memory.
  target_compile_options(program_${name} PRIVATE -fno-sanitize=all)
  target_link_options(program_${name} PRIVATE -fno-sanitize=all -pthread)
  target_link_libraries(program_${name} rt)
endforeach()

set(FOGTRAP_PYTHON /usr/bin/python3 CACHE FILEPATH "The Python that has pytest")
file(GLOB cli_tests CONFIGURE_DEPENDS cli/test_*.py)
foreach(source ${cli_tests})
  get_filename_component(name ${source} NAME_WE)
  add_test(NAME cli_${name} COMMAND ${FOGTRAP_PYTHON} -B -m pytest -q -p no:cacheprovider ${source})
  set_tests_properties(cli_${name} PROPERTIES ENVIRONMENT FOGTRAP_BUILD=${PROJECT_BINARY_DIR})
endforeach()

add_subdirectory(simulation)
add_subdirectory(fuzz)
