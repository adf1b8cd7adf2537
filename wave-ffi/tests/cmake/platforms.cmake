# Checks the commands that the build would run for each platform, with none of their toolchains:
#
#     cmake -P wave-ffi/tests/cmake/platforms.cmake
#
# Each case runs this script again with the variables that CMake sets for that platform.
cmake_minimum_required(VERSION 3.20)

if(DEFINED CMAKE_SYSTEM_NAME)
  set(TROCHOID_CARGO cargo)
  set(TROCHOID_CARGO_DIR out)
  set(TROCHOID_CARGO_PROFILE c)
  set(PROJECT_BINARY_DIR build)
  string(REPLACE "," ";" CMAKE_OSX_ARCHITECTURES "${CMAKE_OSX_ARCHITECTURES}")
  include("${CMAKE_CURRENT_LIST_DIR}/../../cmake/commands.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/../../cmake/targets.cmake")
  string(JOIN " " plan ${commands} "makes" ${static} ${shared} ${implib} "links" ${TROCHOID_SYSTEM_LIBRARIES} ".")
  message("${plan}")
  return()
endif()

# With the settings in GIVEN, the plan has each text in HAS and none in LACKS, or fails saying REFUSED.
function(expect)
  cmake_parse_arguments(PARSE_ARGV 0 case "" REFUSED "GIVEN;HAS;LACKS")
  list(TRANSFORM case_GIVEN PREPEND -D)
  execute_process(COMMAND "${CMAKE_COMMAND}" ${case_GIVEN} -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    RESULT_VARIABLE failed ERROR_VARIABLE plan)
  string(REGEX REPLACE "[ \n]+" " " plan "${plan}")
  if((failed AND NOT case_REFUSED) OR (case_REFUSED AND NOT failed))
    message(SEND_ERROR "${case_GIVEN} ended with ${failed}:\n${plan}")
  endif()
  foreach(text IN LISTS case_HAS case_REFUSED)
    string(FIND "${plan}" "${text}" at)
    if(at EQUAL -1)
      message(SEND_ERROR "${case_GIVEN} lacks \"${text}\":\n${plan}")
    endif()
  endforeach()
  foreach(text IN LISTS case_LACKS)
    string(FIND "${plan}" "${text}" at)
    if(NOT at EQUAL -1)
      message(SEND_ERROR "${case_GIVEN} has \"${text}\":\n${plan}")
    endif()
  endforeach()
endfunction()

set(unix CMAKE_STATIC_LIBRARY_PREFIX=lib CMAKE_STATIC_LIBRARY_SUFFIX=.a CMAKE_C_COMPILER=their-cc)

set(linux ${unix} CMAKE_SYSTEM_NAME=Linux)
expect(GIVEN ${linux} HAS "out/c/libtrochoid.so build/lib/libtrochoid.so.1" "links pthread dl m ."
  LACKS "--target " -Clinker)
expect(GIVEN ${linux} TROCHOID_SCENES=ON TROCHOID_RENDERER=OFF HAS "--no-default-features --features scenes -- ")
expect(GIVEN ${linux} TROCHOID_SCENES=OFF TROCHOID_RENDERER=ON HAS "--no-default-features --features renderer -- ")
list(APPEND linux CMAKE_CROSSCOMPILING=ON CMAKE_SYSTEM_PROCESSOR=riscv64)
expect(GIVEN ${linux} REFUSED "\"Linux riscv64\": set TROCHOID_RUST_TARGET")
expect(GIVEN ${linux} TROCHOID_RUST_TARGET=riscv64gc-unknown-linux-gnu CMAKE_SYSROOT=root
  HAS "--target riscv64gc-unknown-linux-gnu -- -Clinker=their-cc -Clink-arg=--sysroot=root")

set(android ${unix} CMAKE_SYSTEM_NAME=Android ANDROID=1 CMAKE_CROSSCOMPILING=ON CMAKE_C_COMPILER_ID=Clang)
expect(GIVEN ${android} ANDROID_ABI=arm64-v8a CMAKE_C_COMPILER_TARGET=aarch64-none-linux-android24
  HAS "--target aarch64-linux-android -- -Clinker=their-cc -Clink-arg=--target=aarch64-none-linux-android24"
    "-soname,libtrochoid.so " "out/aarch64-linux-android/c/libtrochoid.so build/lib/libtrochoid.so " seal.cmake
  LACKS pthread .so.1)
expect(GIVEN ${android} CMAKE_ANDROID_ARCH_ABI=armeabi-v7a HAS "--target armv7-linux-androideabi ")
expect(GIVEN ${android} ANDROID_ABI=x86 HAS "--target i686-linux-android ")
expect(GIVEN ${android} ANDROID_ABI=x86_64 HAS "--target x86_64-linux-android ")
expect(GIVEN ${android} ANDROID_ABI=mips REFUSED "the Android ABI \"mips\"")

set(mac ${unix} APPLE=1 CMAKE_SYSTEM_NAME=Darwin CMAKE_SYSTEM_PROCESSOR=arm64)
expect(GIVEN ${mac} HAS "--target aarch64-apple-darwin " build/lib/libtrochoid.1.dylib LACKS lipo)
expect(GIVEN ${mac} CMAKE_OSX_ARCHITECTURES=x86_64 CMAKE_OSX_DEPLOYMENT_TARGET=11.0
  HAS "MACOSX_DEPLOYMENT_TARGET=11.0 cargo" "--target x86_64-apple-darwin " LACKS aarch64)
expect(GIVEN ${mac} CMAKE_OSX_ARCHITECTURES=arm64,x86_64
  HAS "--target aarch64-apple-darwin " "--target x86_64-apple-darwin "
    "lipo -create out/aarch64-apple-darwin/c/libtrochoid.a out/x86_64-apple-darwin/c/libtrochoid.a"
    "lipo -create out/aarch64-apple-darwin/c/libtrochoid.dylib out/x86_64-apple-darwin/c/libtrochoid.dylib")
expect(GIVEN ${mac} CMAKE_OSX_ARCHITECTURES=arm64,arm64e REFUSED "CMAKE_OSX_ARCHITECTURES \"arm64e\"")

set(ios ${unix} APPLE=1 CMAKE_SYSTEM_NAME=iOS CMAKE_CROSSCOMPILING=ON)
expect(GIVEN ${ios} CMAKE_OSX_DEPLOYMENT_TARGET=15.0
  HAS "IPHONEOS_DEPLOYMENT_TARGET=15.0 cargo" "--target aarch64-apple-ios ")
expect(GIVEN ${ios} CMAKE_OSX_SYSROOT=SDKs/iPhoneSimulator17.0.sdk CMAKE_OSX_ARCHITECTURES=x86_64,arm64
  HAS "--target aarch64-apple-ios-sim " "--target x86_64-apple-ios ")
expect(GIVEN ${unix} APPLE=1 CMAKE_SYSTEM_NAME=watchOS REFUSED "CMAKE_SYSTEM_NAME \"watchOS\"")

set(windows WIN32=1 CMAKE_SYSTEM_NAME=Windows CMAKE_SYSTEM_PROCESSOR=AMD64)
set(msvc ${windows} CMAKE_STATIC_LIBRARY_SUFFIX=.lib)
expect(GIVEN ${msvc} MSVC=1 CMAKE_VS_PLATFORM_NAME=x64 LACKS -Clinker
  HAS "--target x86_64-pc-windows-msvc " "makes build/lib/trochoid.lib build/lib/trochoid.dll build/lib/trochoid.dll.lib")
expect(GIVEN ${msvc} MSVC=1 CMAKE_VS_PLATFORM_NAME=Win32 HAS "--target i686-pc-windows-msvc ")
expect(GIVEN ${msvc} MSVC=1 CMAKE_VS_PLATFORM_NAME=ARM64 HAS "--target aarch64-pc-windows-msvc ")
expect(GIVEN ${msvc} MSVC=1 CMAKE_VS_PLATFORM_NAME=ARM64EC REFUSED "the Visual Studio platform \"ARM64EC\"")
expect(GIVEN ${msvc} CMAKE_C_SIMULATE_ID=MSVC CMAKE_C_COMPILER_ARCHITECTURE_ID=X86
  HAS "--target i686-pc-windows-msvc ")

set(mingw ${windows} ${unix} MINGW=1 CMAKE_IMPORT_LIBRARY_PREFIX=lib)
expect(GIVEN ${mingw} CMAKE_C_COMPILER_ID=GNU CMAKE_C_COMPILER_TARGET=i686-w64-mingw32
  HAS "--target i686-pc-windows-gnu -- -Clinker=their-cc" build/lib/libtrochoid.dll.a LACKS --target=)
expect(GIVEN ${mingw} CMAKE_C_COMPILER_ID=Clang CMAKE_C_COMPILER_TARGET=aarch64-w64-windows-gnu
  HAS "--target aarch64-pc-windows-gnullvm ")
expect(GIVEN ${mingw} CMAKE_C_COMPILER_ID=Clang CMAKE_C_COMPILER_TARGET=armv7-w64-windows-gnu
  REFUSED "the MinGW target \"armv7-w64-windows-gnu\"")
