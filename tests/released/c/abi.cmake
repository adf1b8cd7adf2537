# Writes abi.c, which builds only while today's header and library keep every function, field and
# constant of the released header. It includes both headers, the released one with its names changed.
file(READ include/trochoid.h header)
string(REGEX REPLACE "//[^\n]*" "" header "${header}")
string(REPLACE "TROCHOID_H" "RELEASED_H" renamed "${header}")
string(REGEX REPLACE "wave_|WAVE_" "old_\\0" renamed "${renamed}")
set(source "#include <trochoid.h>\n${renamed}\n#define KEPT(claim) _Static_assert(claim, #claim);\n")

string(REGEX MATCHALL "WAVE_[A-Z0-9_]+ (= )?[0-9]" constants "${header}")
list(TRANSFORM constants REPLACE " .*" "")
# Limits may rise.
list(FILTER constants EXCLUDE REGEX "^WAVE_MAX_")
foreach(name ${constants})
  string(APPEND source "KEPT(${name} == old_${name})\n")
endforeach()

# A semicolon would split CMake's lists.
string(REPLACE ";" "@" header "${header}")
string(REGEX MATCHALL "typedef struct {[^}]*} [a-z0-9_]+" structs "${header}")
foreach(struct ${structs})
  string(REGEX MATCH "[a-z0-9_]+$" name "${struct}")
  string(REGEX REPLACE "wave_" "old_\\0" old_name "${name}")
  if(NOT struct MATCHES "{[ \n]*size_t size@")
    string(APPEND source "KEPT(sizeof(${name}) == sizeof(${old_name}))\n")
  endif()
  # Drop an array's bounds and a function pointer's parameters.
  string(REGEX REPLACE "\\[[^]]*\\]|\\)\\([^)]*\\)" "" struct "${struct}")
  string(REGEX MATCHALL "[a-z0-9_]+@" fields "${struct}")
  list(TRANSFORM fields REPLACE "@" "")
  foreach(field ${fields})
    string(REGEX REPLACE "wave_" "old_\\0" old_field "${field}")
    string(APPEND source "KEPT(offsetof(${name}, ${field}) == offsetof(${old_name}, ${old_field}))\n"
      "KEPT(sizeof((${name} *)0)->${field} == sizeof((${old_name} *)0)->${old_field})\n")
  endforeach()
endforeach()

# Each function must be declared and exported. Declaring it again fails if its type has changed.
string(REGEX MATCHALL "\n[a-z][a-z0-9_ ]*[ *]wave_[a-z0-9_]+\\([^@]*" functions "${header}")
foreach(function ${functions})
  string(REGEX MATCH "(wave_[a-z0-9_]+)\\(" name "${function}")
  string(APPEND source "void *const use_${CMAKE_MATCH_1} = ${CMAKE_MATCH_1};${function};\n")
endforeach()

file(WRITE "${PROJECT_BINARY_DIR}/abi.c" "${source}int main(void) { return 0; }\n")
