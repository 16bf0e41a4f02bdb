// Values for C scripts. A function that fails does not return: see or_try.

#ifndef ORRERY_VALUES_H
#define ORRERY_VALUES_H

#include "orrery_abi.h"
#include "orrery_math.h"

typedef struct OrBytes {
  const uint8_t* data;
  size_t size;
} OrBytes;

typedef struct OrAsset {
  const char* path;
} OrAsset;

#define OR_NONE ((OrValue){0})
#define OR_NO_ENTITY ((OrEntity){0, 0, 0})

// From C's types to values. or_value(x) picks the one for x.

OrValue or_from_bool(bool value);
OrValue or_from_int(int64_t value);
OrValue or_from_uint(uint64_t value);
OrValue or_from_number(double value);
/// Null gives null.
OrValue or_from_string(const char* text);
OrValue or_from_bytes(OrBytes bytes);
OrValue or_from_vec2(OrVec2 value);
OrValue or_from_vec3(OrVec3 value);
OrValue or_from_vec4(OrVec4 value);
OrValue or_from_quat(OrQuat value);
OrValue or_from_color(OrColor value);
OrValue or_from_matrix(OrMatrix value);
OrValue or_from_entity(OrEntity entity);
OrValue or_from_asset(OrAsset asset);
static inline OrValue or_from_value(OrValue value) {
  return value;
}

/// A comparison is an int in C, so give that to or_from_bool.
#define or_value(...)                   \
  _Generic((__VA_ARGS__),               \
      bool: or_from_bool,               \
      int: or_from_int,                 \
      long: or_from_int,                \
      long long: or_from_int,           \
      unsigned: or_from_uint,           \
      unsigned long: or_from_uint,      \
      unsigned long long: or_from_uint, \
      float: or_from_number,            \
      double: or_from_number,           \
      char*: or_from_string,            \
      const char*: or_from_string,      \
      OrBytes: or_from_bytes,           \
      OrVec2: or_from_vec2,             \
      OrVec3: or_from_vec3,             \
      OrVec4: or_from_vec4,             \
      OrQuat: or_from_quat,             \
      OrColor: or_from_color,           \
      OrMatrix: or_from_matrix,         \
      OrEntity: or_from_entity,         \
      OrAsset: or_from_asset,           \
      OrValue: or_from_value)(__VA_ARGS__)

typedef struct OrMember {
  const char* key;
  OrValue value;
} OrMember;

OrValue or_list_of(const OrValue* items, size_t count);
/// A member whose value is null is left out.
OrValue or_map_of(const OrMember* members, size_t count);

#define OR_COUNTED(Type, ...) (Type[]){__VA_ARGS__}, sizeof((Type[]){__VA_ARGS__}) / sizeof(Type)
/// or_list(or_value(1), or_value("two"))
#define or_list(...) or_list_of(OR_COUNTED(OrValue, __VA_ARGS__))
/// or_map({"speed", or_value(2)}, {"name", or_value("Ada")})
#define or_map(...) or_map_of(OR_COUNTED(OrMember, __VA_ARGS__))

// And back. Each fails for another kind of value.

bool or_to_bool(OrValue value);
int64_t or_to_int(OrValue value);
uint64_t or_to_uint(OrValue value);
double or_to_number(OrValue value);
/// Null gives null.
const char* or_to_string(OrValue value);
OrBytes or_to_bytes(OrValue value);
OrVec2 or_to_vec2(OrValue value);
OrVec3 or_to_vec3(OrValue value);
OrVec4 or_to_vec4(OrValue value);
OrQuat or_to_quat(OrValue value);
OrColor or_to_color(OrValue value);
OrMatrix or_to_matrix(OrValue value);
/// Null gives OR_NO_ENTITY.
OrEntity or_to_entity(OrValue value);
OrAsset or_to_asset(OrValue value);
static inline OrValue or_to_value(OrValue value) {
  return value;
}

typedef struct OrList {
  const OrValue* items;
  size_t count;
} OrList;

OrList or_to_list(OrValue list);
/// A key, its value, and so on.
OrList or_entries(OrValue map);
/// Null if there is none.
OrValue or_member(OrValue map, const char* key);
OrKind or_kind(OrValue value);

/// As printf. The text lasts until the callback returns, so it may be put in the state.
__attribute__((format(printf, 1, 2))) const char* or_format(const char* format, ...);

/// Ends the callback with an error.
_Noreturn void or_fail(const char* message);
/// Calls `work`, and gives false if that fails. `error` may be null.
bool or_try(void (*work)(void* data), void* data, OrError* error);

// For the generated bindings.

extern const OrHost* or_host;
/// Does not return if the host's last function failed.
void or_check(void);
OrValue or_call(const char* function, const OrValue* arguments, size_t count);
/// The place of a name among `names`.
int or_enumerator(OrValue name, const char* const* names, size_t count);
OrValue or_enumerator_name(int number, const char* const* names, size_t count);

#endif
