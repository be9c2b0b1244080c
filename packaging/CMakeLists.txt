# What an install has beside the programs and the scenarios, and the .deb.

add_executable(describe describe.c)
target_compile_definitions(describe PRIVATE _GNU_SOURCE)
target_include_directories(describe PRIVATE ${PROJECT_SOURCE_DIR}/harness)
target_link_libraries(describe harness)

function(add_described kind template directory name)
  set(file ${PROJECT_BINARY_DIR}/${directory}/${name})
  add_custom_command(OUTPUT ${file}
                     COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/${directory}
                     COMMAND describe ${kind} ${CMAKE_CURRENT_SOURCE_DIR}/${template} ${file}
                     DEPENDS describe ${template} VERBATIM)
  add_custom_target(${kind}-file ALL DEPENDS ${file})
  install(FILES ${file} DESTINATION ${directory})
endfunction()

add_described(man fogtrap.1.in share/man/man1 fogtrap.1)
add_described(bash fogtrap.bash.in share/bash-completion/completions fogtrap)

# These lie as they do in the checkout, so that the manual's paths and links hold.
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/fogtrap)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/scenarios/examples DESTINATION share/doc/fogtrap/scenarios
        USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION share/doc/fogtrap OPTIONAL)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/fogtrap RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The fogtrap maintainers")
set(CPACK_PACKAGE_DESCRIPTION
    "Plays solvers written in any language against built-in or external judges,
under CPU, wall and memory limits, and scores, compares and replays the games.")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
    GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
