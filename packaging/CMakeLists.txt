# What `cmake --install` lays out. The program finds the simulator and the cases beside itself, so
# all three share one folder, and the tree can be moved.
set(home lib/hipguide)
install(TARGETS hipguide DESTINATION ${home}/bin)
install(TARGETS hipguide_sim DESTINATION ${home}/lib)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/snippets DESTINATION ${home}
  PATTERN .* EXCLUDE PATTERN *~ EXCLUDE PATTERN __pycache__ EXCLUDE)

file(CREATE_LINK ../${home}/bin/hipguide ${CMAKE_CURRENT_BINARY_DIR}/hipguide SYMBOLIC)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/hipguide DESTINATION bin)

add_custom_target(installable ALL)
add_dependencies(installable tools)

# Installs what `hipguide ARGN...` prints as share/PATH.
function(install_output_of_hipguide path)
  cmake_path(GET path PARENT_PATH folder)
  set(file ${CMAKE_CURRENT_BINARY_DIR}/share/${path})
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/share/${folder})
  add_custom_command(OUTPUT ${file} COMMAND hipguide ${ARGN} > ${file} DEPENDS hipguide)
  target_sources(installable PRIVATE ${file})
  install(FILES ${file} DESTINATION share/${folder})
endfunction()

install_output_of_hipguide(man/man1/hipguide.1 man)
install_output_of_hipguide(bash-completion/completions/hipguide completion bash)
install_output_of_hipguide(zsh/site-functions/_hipguide completion zsh)
install_output_of_hipguide(fish/vendor_completions.d/hipguide.fish completion fish)

install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/hipguide RENAME copyright)
# The terms of the libraries that are linked in.
foreach(package libabsl-dev libarchive-dev libbz2-dev libc6-dev libcli11-dev liblzma-dev libmd-dev
    libre2-dev libstdc++6 libtomlplusplus-dev libzstd-dev nettle-dev nlohmann-json3-dev zlib1g-dev)
  install(FILES /usr/share/doc/${package}/copyright OPTIONAL
    DESTINATION share/doc/hipguide/libraries RENAME ${package})
endforeach()

target_sources(hipguide_sim PRIVATE old_glibc.cpp)
