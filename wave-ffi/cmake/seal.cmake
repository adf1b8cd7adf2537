# Makes cargo's archive FROM into the archive TO, whose only global symbols are those of SHARED.
# Otherwise it would carry all of Rust's standard library, and clash with another Rust library's.

if(NOT "${FROM}" IS_NEWER_THAN "${TO}")
  return()
endif()

execute_process(COMMAND "${NM}" -D --defined-only "${SHARED}" OUTPUT_VARIABLE exports COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "wave_[a-z0-9_]+" exports "${exports}")
list(TRANSFORM exports PREPEND "--undefined=")

# lld takes its machine from an object file, never from an archive, so it is also given the first member.
set(work "${TO}.work")
file(MAKE_DIRECTORY "${work}")
execute_process(COMMAND "${AR}" t "${FROM}" OUTPUT_VARIABLE members COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "[^\r\n]+\\.o" first "${members}")
execute_process(COMMAND "${AR}" x "${FROM}" "${first}" WORKING_DIRECTORY "${work}" COMMAND_ERROR_IS_FATAL ANY)

# With --gc-sections, lld would drop the unwind tables, and a panic would abort the host.
set(object "${work}/trochoid.o")
execute_process(COMMAND "${LINKER}" -r ${exports} "${work}/${first}" "${FROM}" -o "${object}" COMMAND_ERROR_IS_FATAL ANY)

# A section group would let the host's linker swap our now local copy for another library's.
execute_process(
  COMMAND "${OBJCOPY}" --wildcard --keep-global-symbol=wave_* --strip-debug
    --remove-section=.group --remove-section=.llvmbc --remove-section=.llvmcmd "${object}"
  COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE "${TO}")
execute_process(COMMAND "${AR}" rcs "${TO}" "${object}" COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE_RECURSE "${work}")
