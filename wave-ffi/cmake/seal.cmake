# Makes cargo's archive FROM into the archive TO, whose only global symbols are those of SHARED.
# Otherwise it would carry all of Rust's standard library, and clash with another Rust library's.

if(NOT "${FROM}" IS_NEWER_THAN "${TO}")
  return()
endif()

execute_process(COMMAND "${NM}" -D --defined-only "${SHARED}" OUTPUT_VARIABLE exports COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "wave_[a-z0-9_]+" exports "${exports}")
list(TRANSFORM exports PREPEND "--undefined=")

set(object "${TO}.o")
execute_process(
  COMMAND "${LINKER}" -r --gc-sections --force-group-allocation ${exports} "${FROM}" -o "${object}"
  COMMAND_ERROR_IS_FATAL ANY)
execute_process(
  COMMAND "${OBJCOPY}" --wildcard --keep-global-symbol=wave_* --strip-debug
    --remove-section=.llvmbc --remove-section=.llvmcmd "${object}"
  COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE "${TO}")
execute_process(COMMAND "${AR}" rcs "${TO}" "${object}" COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE "${object}")
