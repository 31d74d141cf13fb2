emu13_library(emu13_host PkgConfig::GLIB)
target_compile_definitions(emu13_host PRIVATE ${EMU13_POSIX})

# Only a program that uses editor.h links the library itself, so libemu13 does not need it.
pkg_check_modules(LIBEDIT REQUIRED IMPORTED_TARGET GLOBAL libedit>=3.1)
target_include_directories(emu13_host SYSTEM PRIVATE ${LIBEDIT_INCLUDE_DIRS})
