# Writes wrappers.h, which puts each function in `header` that returns a status between enter_host_fp and
# leave_host_fp. A function that is added to the library is therefore tested in the same way.

string(REGEX MATCHALL "\nwave_status wave_[a-z0-9_]+\\([^)]*\\)" declarations "${header}")
set(wrappers "")
foreach(declaration IN LISTS declarations)
  string(REGEX MATCH "(wave_[a-z0-9_]+)(\\(.*)" call "${declaration}")
  set(name "${CMAKE_MATCH_1}")
  set(parameters "${CMAKE_MATCH_2}")
  string(REGEX MATCHALL "[a-z0-9_]+[,)]" arguments "${parameters}")
  list(JOIN arguments " " arguments)
  string(APPEND wrappers "
static inline wave_status wrapped_${name}${parameters} {
    const fp_registers entered = enter_host_fp();
    const wave_status returned = ${name}(${arguments};
    leave_host_fp(entered, \"${name}\");
    return returned;
}
#define ${name} wrapped_${name}
")
endforeach()
if(NOT wrappers MATCHES wrapped_wave_bodies_step)
  message(FATAL_ERROR "The header's declarations were not found")
endif()
file(CONFIGURE OUTPUT wrappers.h CONTENT "${wrappers}")
