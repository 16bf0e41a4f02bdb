// What a C script includes. docs/languages/c.md is its manual.

#ifndef ORRERY_H
#define ORRERY_H

#include "orrery_api.h"

/// The entity whose callback this is.
OrEntity or_self(void);
static inline bool or_same(OrEntity a, OrEntity b) {
  return a.index == b.index && a.generation == b.generation;
}
static inline bool or_is_none(OrEntity entity) {
  return entity.generation == 0;
}
bool or_alive(OrEntity entity);
const char* or_name(OrEntity entity);
OrEntity or_parent(OrEntity entity);
OrList or_children(OrEntity entity);
OrVec3 or_world_position(OrEntity entity);
/// With its children, when this callback returns.
void or_despawn(OrEntity entity);
/// Moves it with no movement drawn in between.
void or_teleport(OrEntity entity, OrVec3 position);
/// Calls one of this script's `methods` later.
void or_after(double seconds, const char* method, OrValue argument);

/// A system's columns, as in `OrVec3* position = or_write(OrVec3, "Transform.position")`.
#define or_read(Type, field) ((const Type*)or_column(field, OR_SCALAR(Type), sizeof(Type), false))
#define or_write(Type, field) ((Type*)or_column(field, OR_SCALAR(Type), sizeof(Type), true))
OrEntity or_row_entity(size_t row);

/// For a script that remembers nothing.
typedef struct OrNoState {
  char nothing;
} OrNoState;

/// In OR_SCRIPT: a member of the state that is kept, and a function that or_after may name.
#define OR_FIELD(name) {#name, offsetof(OrState, name), OR_FIELD_KIND(((OrState*)0)->name)}
#define OR_METHOD(name) {#name, name}

/// Ends a script's file. The arguments after the state's type fill in the struct below.
#define OR_SCRIPT(State, ...)                                              \
  typedef State OrState;                                                   \
  static OrValue or_run_script(const OrCall* call) {                       \
    const struct {                                                         \
      OrState defaults;                                                    \
      OrField state[OR_MOST_NAMES];                                        \
      uint32_t version;                                                    \
      OrQuery query;                                                       \
      void (*on_create)(OrState * state);                                  \
      void (*fixed_update)(OrState * state, double dt);                    \
      void (*system)(OrState * state, double dt, size_t rows);             \
      void (*on_events)(OrState * state, OrList events);                   \
      void (*on_destroy)(OrState * state);                                 \
      void (*update)(const OrState* state, double dt);                     \
      void (*migrate)(OrState * state, uint32_t version, OrValue old);     \
      struct {                                                             \
        const char* name;                                                  \
        void (*call)(OrState * state, OrValue argument);                   \
      } methods[OR_MOST_NAMES];                                            \
    } script = {__VA_ARGS__};                                              \
    OrState state = script.defaults;                                       \
    OrVisit visit = or_begin_visit(call, script.state, &state);            \
    const OrValue* given = call->arguments;                                \
    OR_OFFER(on_create, &state)                                            \
    OR_OFFER(fixed_update, &state, or_to_number(given[0]))                 \
    OR_OFFER(system, &state, or_to_number(given[0]), call->rows)           \
    OR_OFFER(on_events, &state, or_to_list(given[0]))                      \
    OR_OFFER(on_destroy, &state)                                           \
    OR_OFFER(update, &state, or_to_number(given[0]))                       \
    OR_OFFER(migrate, &state, (uint32_t)or_to_int(given[0]), given[1])     \
    for (size_t i = 0; i < OR_MOST_NAMES && script.methods[i].name; ++i) { \
      if (or_is_wanted(&visit, script.methods[i].name)) {                  \
        script.methods[i].call(&state, given[0]);                          \
      }                                                                    \
    }                                                                      \
    return or_end_visit(&visit, script.version, &script.query);            \
  }                                                                        \
  __attribute__((constructor)) static void or_enlist_script(void) {        \
    static OrScript script = {__FILE__, or_run_script, 0};                 \
    or_enlist(&script);                                                    \
  }

// The rest is for those macros.

enum { OR_MOST_NAMES = 64 };

typedef enum OrFieldKind {
  OR_FIELD_BOOL,
  OR_FIELD_INT32,
  OR_FIELD_UINT32,
  OR_FIELD_INT64,
  OR_FIELD_UINT64,
  OR_FIELD_FLOAT,
  OR_FIELD_DOUBLE,
  OR_FIELD_STRING,
  OR_FIELD_BYTES,
  OR_FIELD_VEC2,
  OR_FIELD_VEC3,
  OR_FIELD_VEC4,
  OR_FIELD_QUAT,
  OR_FIELD_COLOR,
  OR_FIELD_MATRIX,
  OR_FIELD_ENTITY,
  OR_FIELD_ASSET,
  OR_FIELD_VALUE,
} OrFieldKind;

#define OR_FIELD_KIND(member)       \
  _Generic(member,                  \
      bool: OR_FIELD_BOOL,          \
      int32_t: OR_FIELD_INT32,      \
      uint32_t: OR_FIELD_UINT32,    \
      int64_t: OR_FIELD_INT64,      \
      uint64_t: OR_FIELD_UINT64,    \
      float: OR_FIELD_FLOAT,        \
      double: OR_FIELD_DOUBLE,      \
      const char*: OR_FIELD_STRING, \
      OrBytes: OR_FIELD_BYTES,      \
      OrVec2: OR_FIELD_VEC2,        \
      OrVec3: OR_FIELD_VEC3,        \
      OrVec4: OR_FIELD_VEC4,        \
      OrQuat: OR_FIELD_QUAT,        \
      OrColor: OR_FIELD_COLOR,      \
      OrMatrix: OR_FIELD_MATRIX,    \
      OrEntity: OR_FIELD_ENTITY,    \
      OrAsset: OR_FIELD_ASSET,      \
      OrValue: OR_FIELD_VALUE)

#define OR_SCALAR(Type)   \
  _Generic(*(Type*)0,     \
      bool: "bool",       \
      int32_t: "int32",   \
      uint32_t: "uint32", \
      int64_t: "int64",   \
      uint64_t: "uint64", \
      double: "double",   \
      default: "float")

#define OR_OFFER(callback, ...)                             \
  if (script.callback && or_is_wanted(&visit, #callback)) { \
    script.callback(__VA_ARGS__);                           \
  }

typedef struct OrField {
  const char* name;
  size_t offset;
  OrFieldKind kind;
} OrField;

typedef struct OrQuery {
  const char *read[16], *write[16], *with[16], *without[16];
} OrQuery;

typedef struct OrScript {
  const char* path;
  OrValue (*run)(const OrCall* call);
  struct OrScript* next;
} OrScript;

/// One call, or one request for a description.
typedef struct OrVisit {
  const OrCall* call;
  const OrField* fields;
  char* state;
  OrValue* methods;
  size_t method_count;
} OrVisit;

void or_enlist(OrScript* script);
OrVisit or_begin_visit(const OrCall* call, const OrField* fields, void* state);
bool or_is_wanted(OrVisit* visit, const char* method);
OrValue or_end_visit(const OrVisit* visit, uint32_t version, const OrQuery* query);
void* or_column(const char* field, const char* scalar, size_t size, bool writes);

#endif
