find_library(LIBUV uv REQUIRED)
find_library(JANSSON jansson REQUIRED)

add_compile_definitions(_GNU_SOURCE FOGTRAP_VERSION="${PROJECT_VERSION}"
                        FOGTRAP_SOLVER_DIR="${FOGTRAP_SOLVER_DIR}"
                        FOGTRAP_DATA_DIR="${FOGTRAP_DATA_DIR}")
include_directories(${CMAKE_CURRENT_SOURCE_DIR})

# One library a folder, with the layers that it may call.
function(add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.c)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

add_layer(base ${JANSSON} m)
add_layer(game base)
add_layer(stats base)
add_layer(referee game)
add_layer(process base ${LIBUV})
add_subdirectory(format/page)
add_layer(format referee stats process page)
add_layer(run format)
add_layer(slurm format)
add_layer(cli run slurm)

add_executable(fogtrap cli/main.c)
target_link_libraries(fogtrap cli)
set_target_properties(fogtrap PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
install(TARGETS fogtrap DESTINATION bin)

if(FOGTRAP_DEVELOPER)
  add_subdirectory(bench)
  add_subdirectory(tests)
endif()
