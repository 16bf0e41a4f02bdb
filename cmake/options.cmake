# Compiler and linker options for everything in the tree.

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# In a unity build a target is one translation unit, whose text is the same in every clone.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_UNITY_BUILD_RELOCATABLE ON)

# The environment that holds the compiler and the libraries. Programs find it through their rpath.
list(GET CMAKE_PREFIX_PATH 0 ORRERY_ENV)
set(CMAKE_BUILD_RPATH "${ORRERY_ENV}/lib")

# Fusing a multiply with an add changes the result, and compilers fuse in different places.
add_compile_options(-ffp-contract=off -fno-math-errno)
# The instruction set that the Jolt package needs anyway. One set for all code keeps the inline
# functions of every object file interchangeable.
add_compile_options(-mavx2 -mbmi -mpopcnt -mlzcnt -mf16c)
add_compile_options(-Wall -Wextra -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
                    -Werror)
if(NOT CMAKE_UNITY_BUILD)
  add_compile_options(-Wshadow)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # It takes each source of a unity build for a header, in which a private type would be a fault.
  add_compile_options(-Wno-subobject-linkage)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # It sees a bad delete in any vector of one-byte items that it inlines far enough.
  add_compile_options(-Wno-free-nonheap-object)
endif()
# Set for programs as for libraries, since a precompiled header serves one set of options.
add_compile_options(-fPIC -pthread -fvisibility-inlines-hidden)
# An exported game relies on the linker to leave out the tools.
add_compile_options(-fno-semantic-interposition -ffunction-sections -fdata-sections)
add_link_options(-Wl,--as-needed -Wl,--gc-sections)

if(ORRERY_SANITIZE)
  set(CMAKE_CXX_FLAGS_DEBUG "-gline-tables-only -fno-omit-frame-pointer")
  add_compile_options(-fsanitize=${ORRERY_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${ORRERY_SANITIZE})
endif()
