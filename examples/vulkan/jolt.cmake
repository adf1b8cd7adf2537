find_package(Jolt REQUIRED)

# Jolt's headers must be configured as its library was, but its package follows this project's build type.
get_target_property(built_as Jolt::Jolt IMPORTED_CONFIGURATIONS)
if(built_as STREQUAL "DISTRIBUTION")
  get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
  list(FILTER definitions EXCLUDE REGEX "[<>]")
  set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions};JPH_NO_DEBUG")
endif()
