// Catches stars. It chases the lowest one until the player takes over.

#include "rules.h"

typedef struct {
  double speed;
  bool steered;
} Basket;

static void fixed_update(Basket* basket, double dt) {
  const OrEntity self = or_self();
  const OrVec3 position = Transform_get_position(self);
  double goal = position.x;
  double lowest = top;
  const OrList siblings = or_children(or_parent(self));
  for (size_t i = 0; i < siblings.count; ++i) {
    const OrEntity star = or_to_entity(siblings.items[i]);
    if (!Star_has(star)) {
      continue;
    }
    const OrVec3 at = Transform_get_position(star);
    if (or_vec3_length(or_vec3_sub(at, position)) < reach) {
      or_world_send("caught", or_value(Star_get_board(star)), OR_NO_ENTITY);
      or_despawn(star);
    } else if (at.y < -0.5) {
      or_despawn(star);
    } else if (at.y > 0 && at.y < lowest) {
      goal = at.x;
      lowest = at.y;
    }
  }

  double push = or_input_vector("move", NULL).x;
  basket->steered |= push != 0;
  if (!basket->steered) {
    push = or_clamp((goal - position.x) * 4, -1, 1);
  }
  Transform_set_position(self,
                         or_vec3((float)inside(position.x + push * basket->speed * dt), 0, 0));
  const OrQuat tilt = or_quat_euler(0, 0, (float)(push * -0.3));
  Transform_set_rotation(self, or_quat_lerp(Transform_get_rotation(self), tilt, 0.2f));
}

OR_SCRIPT(Basket, .defaults = {.speed = 3}, .state = {OR_FIELD(speed), OR_FIELD(steered)},
          .fixed_update = fixed_update)
