// The library's entry point, and what OR_SCRIPT expands to.

#include "orrery.h"
#include <string.h>

bool or_shield(void (*work)(void* data), void* data);

static OrScript* scripts;
static OrEntity self;

void or_enlist(OrScript* script) {
  script->next = scripts;
  scripts = script;
}

static int64_t narrowed(OrValue value, int64_t low, int64_t high) {
  const int64_t number = or_to_int(value);
  if (number < low || number > high) {
    or_fail(or_format("%lld does not fit in 32 bits", (long long)number));
  }
  return number;
}

/// Each kind, with its type, its conversions, and how it is read.
#define EACH_KIND(X)                                                     \
  X(BOOL, bool, bool, or_to_bool(value))                                 \
  X(INT32, int32_t, int, (int32_t)narrowed(value, INT32_MIN, INT32_MAX)) \
  X(UINT32, uint32_t, int, (uint32_t)narrowed(value, 0, UINT32_MAX))     \
  X(INT64, int64_t, int, or_to_int(value))                               \
  X(UINT64, uint64_t, uint, or_to_uint(value))                           \
  X(FLOAT, float, number, (float)or_to_number(value))                    \
  X(DOUBLE, double, number, or_to_number(value))                         \
  X(STRING, const char*, string, or_to_string(value))                    \
  X(BYTES, OrBytes, bytes, or_to_bytes(value))                           \
  X(VEC2, OrVec2, vec2, or_to_vec2(value))                               \
  X(VEC3, OrVec3, vec3, or_to_vec3(value))                               \
  X(VEC4, OrVec4, vec4, or_to_vec4(value))                               \
  X(QUAT, OrQuat, quat, or_to_quat(value))                               \
  X(COLOR, OrColor, color, or_to_color(value))                           \
  X(MATRIX, OrMatrix, matrix, or_to_matrix(value))                       \
  X(ENTITY, OrEntity, entity, or_to_entity(value))                       \
  X(ASSET, OrAsset, asset, or_to_asset(value))                           \
  X(VALUE, OrValue, value, value)

typedef struct Transfer {
  OrFieldKind kind;
  void* place;
  OrValue value;
} Transfer;

static void load_field(void* data) {
  const Transfer* transfer = data;
  const OrValue value = transfer->value;
#define LOAD(KIND, Type, name, reading) \
  case OR_FIELD_##KIND:                 \
    *(Type*)transfer->place = reading;  \
    break;
  switch (transfer->kind) { EACH_KIND(LOAD) }
}

static void store_field(void* data) {
  Transfer* transfer = data;
#define STORE(KIND, Type, name, reading)                       \
  case OR_FIELD_##KIND:                                        \
    transfer->value = or_from_##name(*(Type*)transfer->place); \
    break;
  switch (transfer->kind) { EACH_KIND(STORE) }
}

static OrValue transfer_field(void (*work)(void* data), const OrField* field, char* state,
                              OrValue value) {
  Transfer transfer = {field->kind, state + field->offset, value};
  OrError error;
  if (!or_try(work, &transfer, &error)) {
    or_host->fail(or_format("state.%s: %s", field->name, error.message), error.hint);
    or_check();
  }
  return transfer.value;
}

OrVisit or_begin_visit(const OrCall* call, const OrField* fields, void* state) {
  OrVisit visit = {call, fields, state, NULL, 0};
  if (!call->method) {
    visit.methods = or_host->allocate(2 * OR_MOST_NAMES * sizeof(OrValue));
  }
  for (size_t i = 0; call->method && i < OR_MOST_NAMES && fields[i].name; ++i) {
    const OrValue value = or_member(call->state, fields[i].name);
    if (value.handle != 0 || fields[i].kind == OR_FIELD_VALUE ||
        fields[i].kind == OR_FIELD_STRING) {
      transfer_field(load_field, &fields[i], state, value);
    }
  }
  return visit;
}

bool or_is_wanted(OrVisit* visit, const char* method) {
  if (!visit->call->method) {
    visit->methods[visit->method_count++] = or_from_string(method);
    return false;
  }
  return strcmp(visit->call->method, method) == 0;
}

static OrValue names_of(const char* const names[16]) {
  OrValue items[16];
  size_t count = 0;
  for (; count < 16 && names[count]; ++count) {
    items[count] = or_from_string(names[count]);
  }
  return count > 0 ? or_list_of(items, count) : OR_NONE;
}

OrValue or_end_visit(const OrVisit* visit, uint32_t version, const OrQuery* query) {
  OrValue entries[2 * OR_MOST_NAMES];
  size_t count = 0;
  for (const OrField* field = visit->fields; count < 2 * OR_MOST_NAMES && field->name; ++field) {
    entries[count++] = or_from_string(field->name);
    entries[count++] = transfer_field(store_field, field, visit->state, OR_NONE);
  }
  const OrValue state = or_host->make(OR_MAP, entries, count);
  if (visit->call->method) {
    return state;
  }
  const OrValue lists =
      or_map({"read", names_of(query->read)}, {"write", names_of(query->write)},
             {"with", names_of(query->with)}, {"without", names_of(query->without)});
  return or_map({"state", state}, {"methods", or_list_of(visit->methods, visit->method_count)},
                {"version", version > 0 ? or_from_int(version) : OR_NONE},
                {"query", or_entries(lists).count > 0 ? lists : OR_NONE});
}

typedef struct Run {
  const OrCall* call;
  OrValue result;
} Run;

static void run_script(void* data) {
  Run* run = data;
  self = run->call->entity;
  for (const OrScript* script = scripts; script; script = script->next) {
    if (strcmp(script->path, run->call->path) == 0) {
      run->result = script->run(run->call);
    }
  }
}

static OrValue run(const OrCall* call) {
  Run made = {call, OR_NONE};
  or_shield(run_script, &made);
  return made.result;
}

__attribute__((visibility("default"))) const OrModule* orrery_module(const OrHost* host) {
  static const OrModule module = {OR_ABI_VERSION, sizeof module, run};
  or_host = host;
  return &module;
}

static OrValue ask_of(const char* function, OrEntity entity) {
  return or_call(function, OR_COUNTED(OrValue, or_value(entity)));
}

OrEntity or_self(void) {
  return self;
}
bool or_alive(OrEntity entity) {
  return or_to_bool(ask_of("entity.alive", entity));
}
const char* or_name(OrEntity entity) {
  return or_to_string(ask_of("entity.name", entity));
}
OrEntity or_parent(OrEntity entity) {
  return or_to_entity(ask_of("entity.parent", entity));
}
OrList or_children(OrEntity entity) {
  return or_to_list(ask_of("entity.children", entity));
}
OrVec3 or_world_position(OrEntity entity) {
  return or_to_vec3(ask_of("entity.world_position", entity));
}
void or_despawn(OrEntity entity) {
  ask_of("entity.despawn", entity);
}

void or_teleport(OrEntity entity, OrVec3 position) {
  or_call("entity.teleport", OR_COUNTED(OrValue, or_value(entity), or_value(position)));
}

void or_after(double seconds, const char* method, OrValue argument) {
  or_call("script.after", OR_COUNTED(OrValue, or_value(seconds), or_value(method), argument));
}

void* or_column(const char* field, const char* scalar, size_t size, bool writes) {
  void* data = or_host->column(field, scalar, size, writes);
  or_check();
  return data;
}

OrEntity or_row_entity(size_t row) {
  const OrEntity entity = or_host->row_entity(row);
  or_check();
  return entity;
}
