// Drops stars, moves them all as one system, and keeps the score.

#include "rules.h"

typedef struct {
  int board;
  const char* title;
  OrColor tint;
  OrEntity label;
  int score;
} Sky;

static void show_score(const Sky* sky) {
  Text_set_text(sky->label, or_format("%s\n%d", sky->title, sky->score));
}

static void on_create(Sky* sky) {
  show_score(sky);
  or_after(0.1, "drop_star", OR_NONE);
}

static void drop_star(Sky* sky, OrValue argument) {
  const char* stream = or_format("board %d", sky->board);
  const double x = (or_random_number(stream) * 2 - 1) * half_width;
  const double speed = 2 + or_random_number(stream) * 1.5;
  const OrValue transform = or_map({"position", or_value(or_vec3((float)x, (float)top, 0))},
                                   {"scale", or_value(or_vec3(0.35f, 0.35f, 0.35f))});
  const OrValue renderer =
      or_map({"mesh", or_value("builtin:sphere")}, {"color", or_value(sky->tint)});
  const OrValue star = or_map({"speed", or_value(speed)}, {"board", or_value(sky->board)});
  or_world_spawn((OrWorldSpawn_params){
      .parent = or_self(),
      .components = or_map({"Transform", transform}, {"MeshRenderer", renderer}, {"Star", star})});
  or_after(0.5, "drop_star", argument);
}

static void move_stars(Sky* sky, double dt, size_t rows) {
  OrVec3* position = or_write(OrVec3, "Transform.position");
  const float* speed = or_read(float, "Star.speed");
  const int32_t* board = or_read(int32_t, "Star.board");
  for (size_t i = 0; i < rows; ++i) {
    if (board[i] == sky->board) {
      position[i].x = (float)inside(position[i].x + or_sin(position[i].y * 2.0) * dt);
      position[i].y = (float)(position[i].y - speed[i] * dt);
    }
  }
}

static void on_events(Sky* sky, OrList events) {
  for (size_t i = 0; i < events.count; ++i) {
    const OrMessage* message = or_as_Message(events.items[i]);
    if (message && strcmp(message->name, "caught") == 0 && or_to_int(message->data) == sky->board) {
      ++sky->score;
      show_score(sky);
    }
  }
}

OR_SCRIPT(Sky, .defaults = {.title = "", .tint = {1, 1, 1, 1}},
          .state = {OR_FIELD(board), OR_FIELD(title), OR_FIELD(tint), OR_FIELD(label),
                    OR_FIELD(score)},
          .query = {.write = {"Transform.position"}, .read = {"Star.speed", "Star.board"}},
          .on_create = on_create, .system = move_stars, .on_events = on_events,
          .methods = {OR_METHOD(drop_star)})
