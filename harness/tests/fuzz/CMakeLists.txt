# Each target gets a short seeded pass as a test. For a long search, guided by coverage:
#   CC=clang cmake -B build/fuzz -DFOGTRAP_DEVELOPER=ON -DFOGTRAP_SANITIZE=ON \
#       -DCMAKE_C_FLAGS=-fsanitize=fuzzer-no-link
#   cmake --build build/fuzz --target fuzz_lines && mkdir build/fuzz/found
#   build/fuzz/harness/tests/fuzz/fuzz_lines build/fuzz/found harness/tests/fuzz/seeds/lines
function(add_fuzz_target name rounds)
  add_executable(fuzz_${name} fuzz_${name}.c)
  target_link_libraries(fuzz_${name} harness)
  if(CMAKE_C_FLAGS MATCHES fuzzer-no-link)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(fuzz_${name} PRIVATE driver.c)
    file(GLOB seeds CONFIGURE_DEPENDS seeds/${name}/*)
    add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${rounds} ${seeds})
    set_tests_properties(fuzz_${name} PROPERTIES ENVIRONMENT ASAN_OPTIONS=abort_on_error=1)
  endif()
endfunction()

add_fuzz_target(lines 3000)
add_fuzz_target(scenario 15000)
add_fuzz_target(journal 2000)
