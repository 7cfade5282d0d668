cmake_minimum_required(VERSION 3.21)
project(oarlock LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(OARLOCK_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module NumPy
             ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS csrc/runtime/*.cpp csrc/kernels/*.cpp)

# A whole module for each instruction set: within one, the linker could give the baseline a copy
# of an inline function that was compiled for AVX-512.
function(add_build name)
  if(OARLOCK_SANITIZE)
    set(keep_symbols NOSTRIP)
  endif()
  nanobind_add_module(${name} STABLE_ABI NOMINSIZE ${keep_symbols} ${sources})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)
  target_include_directories(${name} PRIVATE csrc)
  target_include_directories(${name} SYSTEM PRIVATE ${Python_NumPy_INCLUDE_DIRS})
  target_compile_definitions(${name} PRIVATE OARLOCK_MODULE=${name})
  set(options -Wall -Wno-psabi -ffp-contract=fast -fno-math-errno ${ARGN})
  if(MSVC)  # clang-cl would ignore some of these, and read -Wall as all warnings there are
    list(TRANSFORM options PREPEND /clang:)
  endif()
  target_compile_options(${name} PRIVATE ${options})
  target_link_libraries(${name} PRIVATE Threads::Threads)
  if(OARLOCK_SANITIZE)
    target_compile_options(${name} PRIVATE -O1 -g1 -fsanitize=${OARLOCK_SANITIZE}
                           -fno-sanitize-recover=all)
    target_link_options(${name} PRIVATE -fsanitize=${OARLOCK_SANITIZE})
  endif()
  install(TARGETS ${name} LIBRARY DESTINATION oarlock/_backends/native)
endfunction()

add_build(_baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_build(_avx2 -mavx2 -mfma -mf16c -mtune=haswell)
  # Compilers emit no bfloat16 instruction unasked, so this build runs without them too.
  add_build(_avx512 -mavx512f -mavx512dq -mavx512bw -mavx512vl -mavx512bf16 -mfma
            -mtune=skylake-avx512 -mprefer-vector-width=512)
endif()
