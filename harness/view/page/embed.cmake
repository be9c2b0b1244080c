# cmake -DOUTPUT=FILE.c -DSCRIPTS=... -P embed.cmake: puts the style and the scripts into page.html,
# and the page into a C array. The modules become one, in the order given and without their imports,
# so their top-level names must all differ.
file(READ ${CMAKE_CURRENT_LIST_DIR}/page.html page)
file(READ ${CMAKE_CURRENT_LIST_DIR}/page.css style)

foreach(script IN LISTS SCRIPTS)
  file(READ ${script} text)
  string(APPEND program "\n${text}")
endforeach()
string(REGEX REPLACE "\nimport [^;]*;" "" program "${program}")

string(REPLACE [[<link rel="stylesheet" href="page.css">]] "<style>\n${style}</style>"
       page "${page}")
string(REPLACE [[ src="main.js">]] ">${program}" page "${page}")

string(HEX "${page}" bytes)
string(REGEX REPLACE "(................................)" "\\1\n" bytes "${bytes}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")
file(WRITE ${OUTPUT} "const unsigned char html_page[] = {\n${bytes}0};\n")
