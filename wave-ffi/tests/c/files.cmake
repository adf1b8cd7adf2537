# Both libraries export the headers' functions and nothing else, and the shared one has not swollen.

file(STRINGS "${INCLUDE}/trochoid.h" main REGEX "^[a-z].*wave_[a-z0-9_]+\\(")
file(STRINGS "${INCLUDE}/trochoid_renderer.h" renderer REGEX "^[a-z].*wave_[a-z0-9_]+\\(")
string(REGEX MATCHALL "wave_[a-z0-9_]+\\(" declared "${main};${renderer}")
string(REPLACE "(" "" declared "${declared}")
list(SORT declared)

foreach(arguments "--dynamic;${SHARED}" "--extern-only;${STATIC}")
  execute_process(COMMAND "${NM}" --defined-only --format=just-symbols ${arguments}
    OUTPUT_VARIABLE exported COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[^\n]+" exported "${exported}")
  # llvm-nm heads each member of an archive with its name.
  list(FILTER exported EXCLUDE REGEX ":$")
  list(SORT exported)
  if(NOT declared OR NOT exported STREQUAL declared)
    message(FATAL_ERROR "${arguments} exports\n${exported}\nbut the header declares\n${declared}")
  endif()
endforeach()

execute_process(COMMAND "${STRIP}" -o stripped.so "${SHARED}" COMMAND_ERROR_IS_FATAL ANY)
file(SIZE stripped.so bytes)
message("Stripped, the shared library is ${bytes} bytes.")
if(bytes GREATER_EQUAL 11000000)
  message(FATAL_ERROR "It must be under 11 MB.")
endif()
