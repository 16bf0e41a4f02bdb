// Does what `test` names, and leaves what it saw in `result`.

#include "helper.h"
#include <orrery.h>
#include <stdlib.h>

#define V or_value
#define B or_from_bool

typedef struct {
  const char* test;
  OrValue given;
  OrEntity target;
  OrValue result;
} Probe;

static const OrQuat unturned = {0, 0, 0, 1};

static OrValue values(void) {
  const OrMatrix matrix = or_matrix(or_vec3(1, 2, 3), unturned, or_vec3(2, 2, 2));
  const OrValue map = or_map({"b", or_list(V(1), V(2))}, {"a", V("x")});
  return or_list(B(true), V(-7), V(UINT64_MAX), V(0.1), V(__builtin_inf()), V("né"),
                 V((OrBytes){(const uint8_t[]){0, 255}, 2}), V(or_vec2(1, 2)), V(or_vec3(1, 2, 3)),
                 V((OrVec4){1, 2, 3, 4}), V(unturned), V((OrColor){1, 0.5f, 0, 1}), V(matrix),
                 V(or_self()), V((OrAsset){"assets/notes.txt"}), map, V(twice(21)));
}

static OrValue fields(OrEntity e) {
  const OrValue before =
      or_list(V(Kinds_get_ratio(e)), V(Kinds_get_label(e)), V(Kinds_get_place(e)),
              B(Kinds_get_mood(e) == KindsMood_calm), B(or_is_none(Kinds_get_other(e))));
  Kinds_set_flag(e, true);
  Kinds_set_count(e, Kinds_get_count(e) + 5);
  Kinds_set_wide(e, -1234567890123);
  Kinds_set_mask(e, 9223372036854775809u);
  Kinds_set_ratio(e, 0.25f);
  Kinds_set_exact(e, 0.1);
  Kinds_set_label(e, or_format("%se", Kinds_get_label(e)));
  Kinds_set_data(e, (OrBytes){(const uint8_t[]){1, 2}, 2});
  Kinds_set_flat(e, or_vec2(4, 5));
  Kinds_set_place(e, or_vec3_scale(Kinds_get_place(e), 2));
  Kinds_set_turn(e, (OrQuat){0, 2, 0, 0});
  Kinds_set_tint(e, (OrColor){0, 1, 0, 0.5f});
  Kinds_set_frame(e, or_matrix(or_vec3(7, 8, 9), unturned, or_vec3(1, 1, 1)));
  Kinds_set_other(e, e);
  Kinds_set_file(e, (OrAsset){"assets/notes.txt"});
  Kinds_set_mood(e, KindsMood_very_cross);
  Kinds_set_path(e, or_list(V(or_vec3(1, 0, 0)), V(or_vec3(0, 1, 0))));
  Kinds_set_extra(e, or_map({"deep", V(3)}));
  const OrValue after = or_list(
      V(Kinds_get_flag(e)), V(Kinds_get_count(e)), V(Kinds_get_wide(e)), V(Kinds_get_mask(e)),
      V(Kinds_get_ratio(e)), V(Kinds_get_exact(e)), V(Kinds_get_label(e)), V(Kinds_get_data(e)),
      V(Kinds_get_flat(e)), V(Kinds_get_place(e)), V(Kinds_get_turn(e)), V(Kinds_get_tint(e)),
      V(Kinds_get_frame(e)), V(Kinds_get_other(e)), V(Kinds_get_file(e)),
      B(Kinds_get_mood(e) == KindsMood_very_cross), Kinds_get_path(e), Kinds_get_extra(e));
  return or_list(before, after);
}

static OrValue entities(OrEntity self, OrEntity target) {
  OrValue seen[16];
  size_t count = 0;
  Transform_set_position(self, or_vec3(10, 0, 0));
  const OrValue components = or_map({"Transform", or_map({"position", V(or_vec3(0, 1, 0))})});
  const OrEntity child = or_world_spawn(
      (OrWorldSpawn_params){.name = "Child", .parent = self, .components = components});
  seen[count++] = V(or_name(child));
  seen[count++] = B(or_same(or_parent(child), self));
  seen[count++] = V(or_children(self).count);
  seen[count++] = V(or_world_position(child));
  Transform_set_position(self, or_vec3(20, 0, 0));
  seen[count++] = V(or_world_position(child));
  seen[count++] = V(Mover_has(child));
  Mover_add(child, or_map({"velocity", V(or_vec3(0, 0, 3))}));
  seen[count++] = V(Mover_get_velocity(child));
  seen[count++] = V(or_to_list(or_world_with(or_list(V("Mover"), V("Transform")))).count);
  Mover_remove(child);
  seen[count++] = V(Mover_has(child));
  or_teleport(child, or_vec3(0, 5, 0));
  seen[count++] = V(Transform_get_position(child));
  seen[count++] = B(or_same(or_world_find("Child"), child));
  seen[count++] = B(or_is_none(or_world_find("Nobody")));
  or_despawn(target);
  seen[count++] = V(or_alive(target));
  return or_list_of(seen, count);
}

static OrValue services(void) {
  const OrHit* hit = or_physics_raycast(or_vec3(0, 9, 0), or_vec3(0, -1, 0), NULL, OR_NONE);
  const OrHit* miss = or_physics_raycast(or_vec3(0, 9, 0), or_vec3(0, 1, 0), NULL, OR_NONE);
  or_log_info("from the probe");
  // The order in which a list's items are worked out is the compiler's choice.
  const double chance = or_random_number("dice");
  const int64_t roll = or_random_integer(1, 1000, "dice");
  const OrValue got = or_command_entity_get((OrCommandEntityGet_params){.entity = or_self()});
  return or_list(V(or_input_vector("move", NULL)), V(or_input_pressed("jump", NULL)), V(hit->name),
                 V(hit->point), V(hit->distance), B(miss == NULL), V(or_world_tick()),
                 V(or_world_time()), V(chance), V(roll), V(or_assets_text("assets/notes.txt")),
                 or_member(got, "name"));
}

static OrValue maths(void) {
  const OrVec3 a = {0.1f, 0.2f, 0.3f}, b = {-1.7f, 2.9f, 0.6f};
  const OrQuat p = or_quat_euler(0.3f, 0.5f, 0.7f), q = or_quat_axis_angle(b, 1.1f);
  const OrMatrix m = or_matrix(a, p, or_vec3(1, 2, 3));
  return or_list(V(or_sin(0.7)), V(or_cos(0.7)), V(or_tan(0.7)), V(or_asin(0.7)), V(or_acos(0.7)),
                 V(or_exp(0.7)), V(or_log(0.7)), V(or_atan2(0.7, -0.2)), V(or_pow(0.7, 1.3)),
                 V(or_vec3_add(a, b)), V(or_vec3_sub(a, b)), V(or_vec3_mul(a, b)),
                 V(or_vec3_scale(a, 0.7f)), V(or_vec3_div(a, 0.7f)), V(or_vec3_neg(a)),
                 V(or_vec3_dot(a, b)), V(or_vec3_cross(a, b)), V(or_vec3_length(b)),
                 V(or_vec3_normalized(b)), V(or_vec3_lerp(a, b, 0.3f)),
                 V(or_vec2_normalized(or_vec2(0.1f, 0.7f))), V(or_quat_mul(p, q)),
                 V(or_quat_turn(p, b)), V(or_quat_inverse(p)), V(or_quat_lerp(p, q, 0.3f)),
                 V(or_quat_look_along(b, or_vec3(0, 1, 0))), V(or_matrix_point(m, b)),
                 V(or_matrix_mul(m, m)), V(or_matrix_inverse(m)));
}

static void overflow(void* nothing) {
  (void)nothing;
  Kinds_set_count(or_self(), 1001);
}

static OrValue caught(void) {
  OrError error = {"", "", ""};
  const bool ok = or_try(overflow, NULL, &error);
  return or_list(B(ok), B(strstr(error.message, "at most 1000") != NULL),
                 V(Kinds_get_count(or_self())));
}

static void hog(void) {
  for (char* volatile kept;;) {
    kept = malloc(1000000);
    memset(kept, 1, 1000000);
  }
}

static void fixed_update(Probe* state, double dt) {
  (void)dt;
#define IS(name) (strcmp(state->test, name) == 0)
  if (IS("turns")) {
    Kinds_set_count(state->target, Kinds_get_count(state->target) + 1);
    state->result = V(Kinds_get_count(state->target));
  } else if (IS("raise")) {
    fail_as_planned();  // the caller
  } else if (IS("stale")) {
    state->result = V(Transform_get_position(state->target));  // the stale read
  } else if (IS("spin")) {
    for (volatile bool again = true; again;) {
    }
  } else if (IS("hog")) {
    hog();
  } else {
    state->result = IS("values")         ? values()
                    : IS("fields")       ? fields(or_self())
                    : IS("entities")     ? entities(or_self(), state->target)
                    : IS("services")     ? services()
                    : IS("maths")        ? maths()
                    : IS("caught")       ? caught()
                    : IS("not_a_number") ? V(or_log(-1))
                                         : state->given;
  }
}

OR_SCRIPT(Probe, .defaults = {.test = ""},
          .state = {OR_FIELD(test), OR_FIELD(given), OR_FIELD(target), OR_FIELD(result)},
          .fixed_update = fixed_update)
