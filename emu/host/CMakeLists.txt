emu13_library(emu13_host PkgConfig::GLIB)

# Only a program that uses editor.h links the library itself, so libemu13 does not need it.
pkg_check_modules(LIBEDIT REQUIRED IMPORTED_TARGET GLOBAL libedit)
target_include_directories(emu13_host SYSTEM PRIVATE ${LIBEDIT_INCLUDE_DIRS})
