# Run as a script. Writes OUTPUT, which holds the headers of builtin/ and the frontend's version:
# a hash of every source that decides what a file's IR is.
set(here ${CMAKE_CURRENT_LIST_DIR})
file(GLOB_RECURSE headers RELATIVE ${here}/builtin ${here}/builtin/*.h)
set(table "")
foreach(name IN LISTS headers)
  file(READ ${here}/builtin/${name} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" text "${hex}")
  string(APPEND table "BUILTIN(\"${name}\", \"${text}\")\n")
endforeach()

file(GLOB_RECURSE sources ${here}/*.[ch] ${here}/../ir/unit.[ch] ${here}/../source/*.[ch] ${here}/../project/resolve.[ch])
set(hashes "")
foreach(source IN LISTS sources)
  file(SHA256 ${source} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 version "${hashes}")
file(WRITE ${OUTPUT} "${table}SOURCES_HASH(\"${version}\")\n")
