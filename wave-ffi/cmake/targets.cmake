# What the static library needs of the system.
if(WIN32)
  set(TROCHOID_SYSTEM_LIBRARIES kernel32 ntdll userenv ws2_32 dbghelp)
elseif(APPLE)
  set(TROCHOID_SYSTEM_LIBRARIES m)
elseif(ANDROID)
  # Its threads are in the C library, and it has no libpthread.
  set(TROCHOID_SYSTEM_LIBRARIES dl log m)
else()
  set(TROCHOID_SYSTEM_LIBRARIES pthread dl m)
endif()

# Defines trochoid::static, trochoid::shared, and trochoid::trochoid, which follows BUILD_SHARED_LIBS.
function(trochoid_import include static shared implib)
  add_library(trochoid::static STATIC IMPORTED ${ARGN})
  set_target_properties(trochoid::static PROPERTIES
    IMPORTED_LOCATION "${static}"
    INTERFACE_LINK_LIBRARIES "${TROCHOID_SYSTEM_LIBRARIES}")
  add_library(trochoid::shared SHARED IMPORTED ${ARGN})
  set_target_properties(trochoid::shared PROPERTIES IMPORTED_LOCATION "${shared}" IMPORTED_IMPLIB "${implib}")
  set_target_properties(trochoid::static trochoid::shared PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${include}")
  if(BUILD_SHARED_LIBS)
    add_library(trochoid::trochoid ALIAS trochoid::shared)
  else()
    add_library(trochoid::trochoid ALIAS trochoid::static)
  endif()
endfunction()

# Defines trochoid::gl and trochoid::vulkan. Linking one compiles that back end into your own target, and links
# trochoid::trochoid. For the second, the target must also have Vulkan's headers.
function(trochoid_import_back_ends folder)
  foreach(api gl vulkan)
    add_library(trochoid::${api} INTERFACE IMPORTED ${ARGN})
    set_target_properties(trochoid::${api} PROPERTIES
      INTERFACE_SOURCES "${folder}/trochoid_${api}.cpp"
      INTERFACE_INCLUDE_DIRECTORIES "${folder}"
      INTERFACE_COMPILE_FEATURES cxx_std_17
      INTERFACE_LINK_LIBRARIES trochoid::trochoid)
  endforeach()
endfunction()
