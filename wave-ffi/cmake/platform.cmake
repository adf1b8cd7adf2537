# Sets `rust_targets` to Rust's names for the platform that CMake builds for. It has several for a
# universal binary, and none for an ordinary build on Linux, where cargo's default is right.

# Appends the Rust target for `value`, given pairs of "REGEX=TARGET". `setting` is where it came from.
function(trochoid_add_rust_target setting value)
  string(TOLOWER "${value}" lower)
  foreach(pair IN LISTS ARGN)
    string(REGEX MATCH "(.*)=(.*)" pair "${pair}")
    set(target "${CMAKE_MATCH_2}")
    if(lower MATCHES "^(${CMAKE_MATCH_1})$")
      set(rust_targets ${rust_targets} "${target}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
  message(FATAL_ERROR "Trochoid knows no Rust target for ${setting} \"${value}\": set TROCHOID_RUST_TARGET")
endfunction()

set(rust_targets "")
set(msvc_abi OFF)
if(MSVC OR CMAKE_C_SIMULATE_ID STREQUAL "MSVC")
  set(msvc_abi ON)
endif()

if(TROCHOID_RUST_TARGET)
  set(rust_targets ${TROCHOID_RUST_TARGET})

elseif(ANDROID)
  # The NDK's toolchain file and CMake's own support for Android each have a variable.
  set(android_abi "${ANDROID_ABI}")
  if(NOT android_abi)
    set(android_abi "${CMAKE_ANDROID_ARCH_ABI}")
  endif()
  trochoid_add_rust_target("the Android ABI" "${android_abi}"
    "arm64-v8a=aarch64-linux-android" "armeabi-v7a( with neon)?=armv7-linux-androideabi"
    "x86_64=x86_64-linux-android" "x86=i686-linux-android")

elseif(APPLE)
  string(TOLOWER "${CMAKE_OSX_SYSROOT}" sdk)
  if(CMAKE_SYSTEM_NAME STREQUAL "Darwin")
    set(known "arm64|aarch64=aarch64-apple-darwin" "x86_64=x86_64-apple-darwin")
  elseif(CMAKE_SYSTEM_NAME STREQUAL "iOS" AND sdk MATCHES "iphonesimulator")
    set(known "arm64=aarch64-apple-ios-sim" "x86_64=x86_64-apple-ios")
  elseif(CMAKE_SYSTEM_NAME STREQUAL "iOS")
    set(known "arm64=aarch64-apple-ios")
  else()
    trochoid_add_rust_target(CMAKE_SYSTEM_NAME "${CMAKE_SYSTEM_NAME}")
  endif()
  set(architectures ${CMAKE_OSX_ARCHITECTURES})
  if(NOT architectures AND CMAKE_SYSTEM_NAME STREQUAL "Darwin" AND CMAKE_SYSTEM_PROCESSOR)
    set(architectures "${CMAKE_SYSTEM_PROCESSOR}")
  elseif(NOT architectures)
    set(architectures arm64)
  endif()
  foreach(architecture IN LISTS architectures)
    trochoid_add_rust_target(CMAKE_OSX_ARCHITECTURES "${architecture}" ${known})
  endforeach()

elseif(CMAKE_SYSTEM_NAME STREQUAL "Windows" AND msvc_abi)
  # Visual Studio's -A, or under other generators what the compiler makes.
  set(architecture "${CMAKE_VS_PLATFORM_NAME}")
  if(NOT architecture)
    set(architecture "${CMAKE_C_COMPILER_ARCHITECTURE_ID}")
  endif()
  trochoid_add_rust_target("the Visual Studio platform" "${architecture}"
    "x64=x86_64-pc-windows-msvc" "win32|x86=i686-pc-windows-msvc" "arm64=aarch64-pc-windows-msvc")

elseif(MINGW)
  # CMAKE_SYSTEM_PROCESSOR is the machine's, whatever the compiler makes.
  set(machine "${CMAKE_C_COMPILER_TARGET}")
  if(NOT machine)
    execute_process(COMMAND "${CMAKE_C_COMPILER}" -dumpmachine
      OUTPUT_VARIABLE machine OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  endif()
  if(CMAKE_C_COMPILER_ID STREQUAL "Clang")
    set(known "x86_64-.*=x86_64-pc-windows-gnullvm" "i686-.*=i686-pc-windows-gnullvm"
      "aarch64-.*=aarch64-pc-windows-gnullvm")
  else()
    set(known "x86_64-.*=x86_64-pc-windows-gnu" "i686-.*=i686-pc-windows-gnu")
  endif()
  trochoid_add_rust_target("the MinGW target" "${machine}" ${known})

elseif(CMAKE_CROSSCOMPILING OR WIN32)
  trochoid_add_rust_target("the system" "${CMAKE_SYSTEM_NAME} ${CMAKE_SYSTEM_PROCESSOR}")
endif()

list(LENGTH rust_targets count)
if(count GREATER 1 AND NOT APPLE)
  message(FATAL_ERROR "TROCHOID_RUST_TARGET may list several targets only for Apple's universal binaries")
endif()
