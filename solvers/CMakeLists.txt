if(NOT FOGTRAP_SANITIZE_SOLVERS)
  add_compile_options(-fno-sanitize=all)
  add_link_options(-fno-sanitize=all)
endif()

# A bundled solver, run as @NAME.
function(add_solver name)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${FOGTRAP_SOLVER_DIR})
  install(TARGETS ${name} DESTINATION ${FOGTRAP_SOLVER_DIR})
endfunction()

add_solver(cat-best cat/best.c)
add_solver(cat-fence cat/fence.c)

# The search is too slow for every build, so its table is committed. A failed one leaves it alone.
add_executable(cat-search cat/search/board.c cat/search/main.c cat/search/rings.c)
add_custom_target(cat-table
                  COMMAND cat-search nine > best_table.inc
                  COMMAND ${CMAKE_COMMAND} -E copy_if_different best_table.inc
                          ${CMAKE_CURRENT_SOURCE_DIR}/cat/best_table.inc)
add_custom_target(cat-lower-bound COMMAND cat-search eight)

add_library(horse-hunt STATIC horse/dialogue.c horse/hunt.c horse/sweep.c)
add_library(horse-planner STATIC horse/planner/chase.c horse/planner/forage.c
            horse/planner/intercept.c horse/planner/odds.c horse/planner/planner.c
            horse/planner/raid.c horse/planner/tour.c)
target_link_libraries(horse-planner PRIVATE horse-hunt)
add_solver(horse-best horse/best.c)
target_link_libraries(horse-best PRIVATE horse-planner)
add_solver(horse-reference-1 horse/reference_1.c)
add_solver(horse-reference-2 horse/reference_2.c)
target_link_libraries(horse-reference-2 PRIVATE horse-planner)
add_solver(horse-snake horse/snake.c)
target_link_libraries(horse-snake PRIVATE horse-hunt)

# The starters ship as sources, to copy from. Those in C are built so that the linters see them.
add_data(starters starters/*.*)
add_data(starters/external_inputs starters/external_inputs/*.in)
foreach(game cat external horse)
  add_executable(starter-${game} starters/${game}.c)
  set_target_properties(starter-${game} PROPERTIES
                        OUTPUT_NAME ${game} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/starters)
endforeach()
