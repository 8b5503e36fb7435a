# find_package(Kiln) defines KILN_EXECUTABLE and kiln_enable(TARGET...).

if(NOT KILN_EXECUTABLE)
  get_filename_component(KILN_EXECUTABLE "${CMAKE_CURRENT_LIST_DIR}/../../../bin/kiln" ABSOLUTE)
endif()
# A function sees the variables of its caller, which may be in another directory.
set_property(GLOBAL PROPERTY KILN_EXECUTABLE "${KILN_EXECUTABLE}")

# Compiles the targets' C++ sources through Kiln, ahead of any launcher that they already have, such as ccache.
function(kiln_enable)
  get_property(kiln GLOBAL PROPERTY KILN_EXECUTABLE)
  foreach(target IN LISTS ARGN)
    get_property(launcher TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER)
    list(FILTER launcher EXCLUDE REGEX "(^|/)kiln$")
    set_property(TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER "${kiln}" ${launcher})
  endforeach()
endfunction()
