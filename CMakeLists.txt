cmake_minimum_required(VERSION 3.26...3.31)
project(tilewright LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF) # there are none, and Clang needs another program to look
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(TILEWRIGHT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
option(TILEWRIGHT_COVERAGE "Count the lines that run, for gcov" OFF)
option(TILEWRIGHT_THIS_CPU "Leave out AVX-512 if this processor cannot run it" OFF)
option(TILEWRIGHT_FOR_TESTS "Keep the symbols, and spend no time optimising nanobind" OFF)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module
                                             ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

if(TILEWRIGHT_FOR_TESTS)
  set(symbols NOSTRIP)
endif()

# A fused multiply-add rounds differently, and a seed should mean the same on Arm as on x86-64.
if(CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
  add_compile_options(/bigobj /utf-8)
elseif(MSVC) # Clang, with Microsoft's flags
  add_compile_options(/bigobj /clang:-ffp-contract=off)
else()
  add_compile_options(-ffp-contract=off)
endif()
if(MINGW)
  add_link_options(-static) # Windows has no copy of GCC's libraries
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    add_compile_options(-Wa,-muse-unaligned-vector-move) # GCC's bug 54412 misaligns the stack
  endif()
endif()

function(add_kernels name folder package)
  nanobind_add_module(${name} STABLE_ABI NOMINSIZE ${symbols} NB_DOMAIN tilewright${name}
                      native/${folder}/module.cpp)
  target_include_directories(${name} PRIVATE native)
  target_link_libraries(${name} PRIVATE Threads::Threads)
  target_compile_definitions(${name} PRIVATE TILEWRIGHT_MODULE=${name})
  target_compile_options(${name} PRIVATE ${ARGN})
  if(TILEWRIGHT_SANITIZE)
    target_compile_definitions(${name} PRIVATE TILEWRIGHT_CHECKED _GLIBCXX_ASSERTIONS)
    target_compile_options(${name} PRIVATE -O1 -g1 -fsanitize=${TILEWRIGHT_SANITIZE}
                                           -fno-sanitize-recover=all)
    target_link_options(${name} PRIVATE -fsanitize=${TILEWRIGHT_SANITIZE})
  endif()
  if(TILEWRIGHT_COVERAGE)
    target_compile_options(${name} PRIVATE -O0 --coverage -fprofile-update=atomic
                                           -fprofile-filter-files=native/)
    target_link_options(${name} PRIVATE --coverage)
  endif()
  install(TARGETS ${name} LIBRARY DESTINATION tilewright/${package})
endfunction()

# Each code path is a module of its own. In one binary the linker could keep the AVX-512 copy of
# an inline function and call it on a processor without AVX-512.
function(add_code_path path)
  add_kernels(_${path} cover cover ${ARGN})
  target_compile_definitions(_${path} PRIVATE TILEWRIGHT_PATH_${path})
  target_compile_definitions(_portable PRIVATE TILEWRIGHT_BUILT_${path})
endfunction()

add_kernels(_disassembly disassembly tasks/disassemble)
add_kernels(_pack pack tasks/pack)
add_code_path(portable)
foreach(library nanobind-static nanobind-static-abi3)
  if(TILEWRIGHT_FOR_TESTS AND TARGET ${library})
    target_compile_options(${library} PRIVATE -O0)
  endif()
endforeach()

# The compiler is asked, since it may be building for another processor than this one.
include(CheckCXXSourceCompiles)
check_cxx_source_compiles("
  #if !(defined(__x86_64__) || defined(_M_X64)) || defined(_M_ARM64EC)
  #error
  #endif
  int main() {}" TILEWRIGHT_X86)
check_cxx_source_compiles("
  #if !(defined(__aarch64__) || defined(_M_ARM64))
  #error
  #endif
  int main() {}" TILEWRIGHT_ARM)

if(TILEWRIGHT_ARM)
  add_code_path(neon)
elseif(TILEWRIGHT_X86)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
    set(avx2 /arch:AVX2)
    set(avx512 /arch:AVX512)
  else()
    set(avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
    set(avx512 ${avx2} -mavx512f -mavx512bw -mavx512dq -mavx512vl -mavx512vbmi -mavx512bitalg
               -mavx512vpopcntdq -mgfni)
  endif()
  add_code_path(avx2 ${avx2})
  add_kernels(_pack_avx2 pack tasks/pack ${avx2})
  target_compile_definitions(_pack_avx2 PRIVATE TILEWRIGHT_PATH_avx2)
  if(TILEWRIGHT_THIS_CPU)
    include(CheckCXXSourceRuns)
    set(CMAKE_REQUIRED_INCLUDES ${PROJECT_SOURCE_DIR}/native)
    check_cxx_source_runs("
      #define TILEWRIGHT_BUILT_avx2
      #include \"cover/processor.hpp\"
      int main() { return !tilewright::runs_avx512(); }" TILEWRIGHT_RUNS_AVX512)
  endif()
  if(TILEWRIGHT_RUNS_AVX512 OR NOT TILEWRIGHT_THIS_CPU)
    add_code_path(avx512 ${avx512})
    add_kernels(_pack_avx512 pack tasks/pack ${avx512})
    target_compile_definitions(_pack_avx512 PRIVATE TILEWRIGHT_PATH_avx512)
  endif()
endif()
