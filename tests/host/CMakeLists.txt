get_property(objects GLOBAL PROPERTY EMU13_PORTABLE_OBJECTS)
add_test(NAME host_portable
         COMMAND ${CMAKE_COMMAND} -DCC=${CMAKE_C_COMPILER} -DNM=${CMAKE_NM} "-DOBJECTS=${objects}"
                 -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/Portable.cmake)
