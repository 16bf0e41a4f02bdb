// Orrery's C ABI: all that passes between a host and a library of scripts. orrery.h and orrery.hpp
// are written over it. A later version only adds to the ends of the tables and the enumerations.
//
// No function here jumps or throws. One that fails sets `*failed`, and gives zeros.

#ifndef ORRERY_ABI_H
#define ORRERY_ABI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define OR_ABI_VERSION 1

/// All zeros for none. It is good only in the world that it came from.
typedef struct OrEntity {
  uint32_t index, generation, world;
} OrEntity;

/// Any data, which never changes. Zero is null. It is good until the callback returns, and so is
/// every pointer that the host gives.
typedef struct OrValue {
  uint64_t handle;
} OrValue;

/// Each has the data that `make` takes and `take` gives.
typedef enum OrKind {
  OR_NULL,
  OR_BOOL,
  OR_INT,     ///< int64_t
  OR_NUMBER,  ///< double
  OR_STRING,  ///< `size` bytes of UTF-8. Those that the host gives are followed by a zero.
  OR_BYTES,
  OR_VEC2,  ///< Floats, as for the next five.
  OR_VEC3,
  OR_VEC4,
  OR_QUAT,
  OR_COLOR,
  OR_MATRIX,
  OR_ENTITY,
  OR_ASSET,  ///< Its path, as for a string.
  OR_LIST,   ///< `size` OrValues.
  OR_MAP,    ///< `size` OrValues: a key, its value, and so on.
  OR_UINT,   ///< uint64_t. Its kind is OR_INT.
} OrKind;

typedef struct OrError {
  const char *code, *message, *hint;
} OrError;

typedef struct OrHost {
  uint32_t version;
  uint32_t size;  ///< Of this table.
  const bool* failed;

  /// Takes the failure back.
  OrError (*take_error)(void);
  /// Makes the callback fail, here. The hint may be null.
  void (*fail)(const char* message, const char* hint);
  /// Likewise for a library that cannot go on. It ends the host.
  void (*abandon)(const char* message);

  OrValue (*make)(OrKind kind, const void* data, size_t size);
  OrKind (*kind)(OrValue value);
  /// Fails unless the value is of that kind, or plainly stands for one. `size` may be null.
  const void* (*take)(OrValue value, OrKind kind, size_t* size);
  /// Null if there is none.
  OrValue (*member)(OrValue map, const char* key);
  /// Zeros, which are freed when the callback returns.
  void* (*allocate)(size_t size);

  /// Runs one of the schema's functions, or of those that sdk/README.md lists.
  OrValue (*call)(const char* function, const OrValue* arguments, size_t count);
  /// For a field, such as "Transform.position", that is a boolean, a number or a vector.
  void (*read)(OrEntity entity, const char* field, void* bytes, size_t size);
  void (*write)(OrEntity entity, const char* field, const void* bytes, size_t size);
  /// A system's column. It fails unless that has items of `size` bytes, made of `scalar`.
  void* (*column)(const char* field, const char* scalar, size_t size, bool writes);
  OrEntity (*row_entity)(size_t row);
  /// From 0: sin, cos, tan, asin, acos, exp, log, atan2, pow.
  double (*scalar)(int32_t function, double a, double b);
} OrHost;

typedef struct OrCall {
  const char* path;    ///< Of the script's file.
  const char* method;  ///< Null to ask for its description.
  OrEntity entity;
  OrValue state;
  OrValue arguments[2];
  size_t rows;  ///< For a system.
} OrCall;

typedef struct OrModule {
  uint32_t version;
  uint32_t size;
  /// Gives the state afterwards, or the description: a map of `state`, `methods`, `version` and
  /// `query`. It gives null if the file has no script.
  OrValue (*run)(const OrCall* call);
} OrModule;

/// The library's one export, under the name orrery_module.
typedef const OrModule* OrModuleEntry(const OrHost* host);

#endif
