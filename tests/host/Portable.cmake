# Fails if a file outside emu/host includes a POSIX header, or takes from the C library a name that
# ISO C does not declare. The compiler alone cannot tell, since libraries' headers include POSIX's.
cmake_minimum_required(VERSION 3.21)

# Every system's compiler has getopt_long(). Compilers put the last two in place of ISO C's calls.
set(allowed getopt_long optarg opterr optind optopt bcmp stpcpy)

function(output_of variable)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE text OUTPUT_STRIP_TRAILING_WHITESPACE
                  COMMAND_ERROR_IS_FATAL ANY)
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE sources ${ROOT}/cpu/*.[ch] ${ROOT}/vga/*.[ch] ${ROOT}/emu/*.[ch])
list(FILTER sources EXCLUDE REGEX "/emu/host/[^/]*$")
foreach(source ${sources})
  file(STRINGS ${source} lines REGEX
       "^#include <(sys/|net|arpa/|(dirent|dlfcn|fcntl|ftw|poll|pthread|strings|termios|unistd)\\.h)")
  if(lines)
    message(SEND_ERROR "${source} has ${lines}; move that job to emu/host")
  endif()
endforeach()

set(headers ctype inttypes locale math setjmp signal stdio stdlib string time wchar)
list(TRANSFORM headers REPLACE ".+" "-include;\\0.h")
output_of(iso ${CC} -std=c11 -E -P ${headers} -x c /dev/null)
string(REGEX MATCHALL "[a-z][a-z0-9_]*|_[a-z0-9_]*" iso "${iso}")
output_of(library ${CC} -print-file-name=libc.so.6)
output_of(exported ${NM} -D --defined-only ${library})
output_of(needed ${NM} -A -u ${OBJECTS})
string(REGEX MATCHALL " U [a-z][a-z0-9_]*" names "${needed}")
list(TRANSFORM names REPLACE "^ U " "")
list(REMOVE_DUPLICATES names)
list(REMOVE_ITEM names ${iso} ${allowed})
foreach(name ${names})
  string(FIND "${exported}" " ${name}@" at)
  if(at GREATER -1)
    string(REGEX MATCHALL "[^/\n]*: +U ${name}\n" users "${needed}\n")
    message(SEND_ERROR "Take GLib's call, or move this job to emu/host:\n" ${users})
  endif()
endforeach()
