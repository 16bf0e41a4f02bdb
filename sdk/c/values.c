// Values, failures and mathematics, over the host's table.

#include "orrery_values.h"
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const OrHost* or_host;
static jmp_buf* catcher;

static _Noreturn void leave(void) {
  if (!catcher) {
    or_host->abandon(or_host->take_error().message);
  }
  longjmp(*catcher, 1);
}

void or_check(void) {
  if (*or_host->failed) {
    leave();
  }
}

void or_fail(const char* message) {
  or_host->fail(message, NULL);
  leave();
}

/// Leaves a failure as it is, for the host to find.
bool or_shield(void (*work)(void* data), void* data) {
  jmp_buf* const outer = catcher;
  jmp_buf here;
  catcher = &here;
  if (setjmp(here) == 0) {
    work(data);
  }
  catcher = outer;
  return !*or_host->failed;
}

bool or_try(void (*work)(void* data), void* data, OrError* error) {
  if (or_shield(work, data)) {
    return true;
  }
  const OrError taken = or_host->take_error();
  if (error) {
    *error = taken;
  }
  return false;
}

static OrValue make(OrKind kind, const void* data, size_t size) {
  const OrValue value = or_host->make(kind, data, size);
  or_check();
  return value;
}

static const void* take(OrValue value, OrKind kind, size_t* size) {
  const void* data = or_host->take(value, kind, size);
  or_check();
  return data;
}

#define CONVERSIONS(name, Type, KIND)             \
  OrValue or_from_##name(Type value) {            \
    return make(KIND, &value, sizeof value);      \
  }                                               \
  Type or_to_##name(OrValue value) {              \
    return *(const Type*)take(value, KIND, NULL); \
  }

CONVERSIONS(bool, bool, OR_BOOL)
CONVERSIONS(int, int64_t, OR_INT)
CONVERSIONS(uint, uint64_t, OR_UINT)
CONVERSIONS(number, double, OR_NUMBER)
CONVERSIONS(vec2, OrVec2, OR_VEC2)
CONVERSIONS(vec3, OrVec3, OR_VEC3)
CONVERSIONS(vec4, OrVec4, OR_VEC4)
CONVERSIONS(quat, OrQuat, OR_QUAT)
CONVERSIONS(color, OrColor, OR_COLOR)
CONVERSIONS(matrix, OrMatrix, OR_MATRIX)
CONVERSIONS(entity, OrEntity, OR_ENTITY)

OrValue or_from_string(const char* text) {
  return text ? make(OR_STRING, text, strlen(text)) : OR_NONE;
}
OrValue or_from_bytes(OrBytes bytes) {
  return make(OR_BYTES, bytes.data, bytes.size);
}
OrValue or_from_asset(OrAsset asset) {
  return make(OR_ASSET, asset.path, asset.path ? strlen(asset.path) : 0);
}
OrValue or_list_of(const OrValue* items, size_t count) {
  return make(OR_LIST, items, count);
}

OrValue or_map_of(const OrMember* members, size_t count) {
  OrValue* entries = or_host->allocate(2 * count * sizeof(OrValue));
  size_t used = 0;
  for (size_t i = 0; i < count; ++i) {
    if (members[i].value.handle != 0) {
      entries[used++] = or_from_string(members[i].key);
      entries[used++] = members[i].value;
    }
  }
  return make(OR_MAP, entries, used);
}

const char* or_to_string(OrValue value) {
  return value.handle ? take(value, OR_STRING, NULL) : NULL;
}
OrAsset or_to_asset(OrValue value) {
  return (OrAsset){take(value, OR_ASSET, NULL)};
}

OrBytes or_to_bytes(OrValue value) {
  OrBytes bytes = {0};
  bytes.data = take(value, OR_BYTES, &bytes.size);
  return bytes;
}

static OrList take_items(OrValue value, OrKind kind) {
  OrList list = {0};
  list.items = take(value, kind, &list.count);
  return list;
}

OrList or_to_list(OrValue list) {
  return take_items(list, OR_LIST);
}
OrList or_entries(OrValue map) {
  return take_items(map, OR_MAP);
}

OrValue or_member(OrValue map, const char* key) {
  const OrValue member = or_host->member(map, key);
  or_check();
  return member;
}

OrKind or_kind(OrValue value) {
  const OrKind kind = or_host->kind(value);
  or_check();
  return kind;
}

const char* or_format(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = vsnprintf(NULL, 0, format, arguments);
  va_end(arguments);
  const size_t size = length < 0 ? 1 : (size_t)length + 1;
  char* text = or_host->allocate(size);
  va_start(arguments, format);
  vsnprintf(text, size, format, arguments);
  va_end(arguments);
  return text;
}

OrValue or_call(const char* function, const OrValue* arguments, size_t count) {
  const OrValue result = or_host->call(function, arguments, count);
  or_check();
  return result;
}

int or_enumerator(OrValue name, const char* const* names, size_t count) {
  const char* text = take(name, OR_STRING, NULL);
  for (size_t i = 0; i < count; ++i) {
    if (strcmp(text, names[i]) == 0) {
      return (int)i;
    }
  }
  or_fail(or_format("'%s' is not one of the enumeration's values", text));
}

OrValue or_enumerator_name(int number, const char* const* names, size_t count) {
  if ((size_t)number >= count) {
    or_fail(or_format("%d is not one of the enumeration's values", number));
  }
  return or_from_string(names[number]);
}

double or_sin(double angle) {
  return or_host->scalar(0, angle, 0);
}
double or_cos(double angle) {
  return or_host->scalar(1, angle, 0);
}
double or_tan(double angle) {
  return or_host->scalar(2, angle, 0);
}
double or_asin(double sine) {
  return or_host->scalar(3, sine, 0);
}
double or_acos(double cosine) {
  return or_host->scalar(4, cosine, 0);
}
double or_exp(double power) {
  return or_host->scalar(5, power, 0);
}
double or_log(double number) {
  return or_host->scalar(6, number, 0);
}
double or_atan2(double y, double x) {
  return or_host->scalar(7, y, x);
}
double or_pow(double base, double exponent) {
  return or_host->scalar(8, base, exponent);
}

#define ASK(function, ...) or_call("math." function, OR_COUNTED(OrValue, __VA_ARGS__))

OrQuat or_quat_euler(float yaw, float pitch, float roll) {
  return or_to_quat(ASK("euler", or_value(yaw), or_value(pitch), or_value(roll)));
}
OrQuat or_quat_axis_angle(OrVec3 axis, float angle) {
  return or_to_quat(ASK("axis_angle", or_value(axis), or_value(angle)));
}
OrQuat or_quat_look_along(OrVec3 direction, OrVec3 up) {
  return or_to_quat(ASK("look_along", or_value(direction), or_value(up)));
}
OrQuat or_quat_mul(OrQuat a, OrQuat b) {
  return or_to_quat(ASK("multiply", or_value(a), or_value(b)));
}
OrVec3 or_quat_turn(OrQuat rotation, OrVec3 vector) {
  return or_to_vec3(ASK("multiply", or_value(rotation), or_value(vector)));
}
OrQuat or_quat_lerp(OrQuat from, OrQuat to, float t) {
  return or_to_quat(ASK("slerp", or_value(from), or_value(to), or_value(t)));
}
OrMatrix or_matrix(OrVec3 position, OrQuat rotation, OrVec3 scale) {
  return or_to_matrix(ASK("matrix", or_value(position), or_value(rotation), or_value(scale)));
}
OrMatrix or_matrix_mul(OrMatrix a, OrMatrix b) {
  return or_to_matrix(ASK("multiply", or_value(a), or_value(b)));
}
OrVec3 or_matrix_point(OrMatrix matrix, OrVec3 point) {
  return or_to_vec3(ASK("multiply", or_value(matrix), or_value(point)));
}
OrMatrix or_matrix_inverse(OrMatrix matrix) {
  return or_to_matrix(ASK("inverse", or_value(matrix)));
}
