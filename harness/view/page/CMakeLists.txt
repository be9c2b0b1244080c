# The games' pictures come after the registry that they join, and main.js after all that it calls.
set(games ${PROJECT_SOURCE_DIR}/harness/game)
set(here ${CMAKE_CURRENT_SOURCE_DIR})
file(GLOB pictures CONFIGURE_DEPENDS ${games}/*/picture.js)
file(GLOB parts CONFIGURE_DEPENDS *.js)
list(REMOVE_ITEM parts ${here}/main.js)
set(scripts ${games}/picture.js ${pictures} ${parts} ${here}/main.js)

add_custom_command(
  OUTPUT page.c
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=page.c "-DSCRIPTS=${scripts}" -P ${here}/embed.cmake
  DEPENDS embed.cmake page.html page.css ${scripts}
  VERBATIM)
add_library(page STATIC page.c)
