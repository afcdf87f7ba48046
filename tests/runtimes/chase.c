/* A small game with sensors and actuators of most kinds, for comparing platforms. Its play uses only
 * arithmetic that is exact everywhere, so any difference is the library's. chase record JOURNAL records a
 * scripted teacher, who varies what he does chase learn JOURNAL POLICY chase play POLICY DIFFICULTY  prints
 * the bits of 10,000 situations and decisions, a tick to a line */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <understudy.h>

enum { episode_ticks = 200, most_rivals = 4 };

static const us_sensor sensors[] = {
    {.name = "me", .kind = US_POSITION},
    {.name = "coin", .kind = US_POSITION},
    {.name = "heading", .kind = US_ANGLE},
    {.name = "stamina", .kind = US_NUMBER},
    {.name = "armed", .kind = US_FLAG},
    {.name = "ground", .kind = US_CATEGORY, .categories = "grass|mud|ice"},
    {.name = "rivals", .kind = US_ENTITIES},
    {.name = "at", .kind = US_POSITION, .field_of = "rivals"},
    {.name = "speed", .kind = US_NUMBER, .field_of = "rivals"},
};
static const us_actuator actuators[] = {
    {.name = "run_to", .kind = US_POINT},
    {.name = "effort", .kind = US_NUMBER},
    {.name = "face", .kind = US_ANGLE},
    {.name = "stance", .kind = US_CATEGORY, .categories = "upright|crouch|weave"},
    {.name = "shout", .kind = US_BUTTON},
    {.name = "throw_at", .kind = US_TARGET, .list = "rivals", .when = "armed"},
};

typedef struct {
  float me[2], coin[2], heading, stamina, armed, ground, rival_count, rivals[most_rivals][3];
} World;

typedef struct {
  float run_to[2], effort, face, stance, shout, throw_at, quality;
} Move;

static void need(us_status status) {
  if (status == US_OK) return;
  fprintf(stderr, "%s\n", us_message());
  exit(1);
}

static float uniform(float low, float high) {
  static uint64_t state = 1;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return low + (high - low) * (float)(state >> 40) / (1 << 24);
}

static void scatter(float* place) {
  for (int axis = 0; axis < 2; ++axis) place[axis] = uniform(-20, 20);
}

static float distance(const float* a, const float* b) {
  return sqrtf((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]));
}

static void approach(float* place, const float* goal, float step) {
  const float far = distance(place, goal);
  for (int axis = 0; far > step && axis < 2; ++axis) place[axis] += (goal[axis] - place[axis]) * step / far;
}

static World new_world(void) {
  World world = {.stamina = 1};
  world.ground = floorf(uniform(0, 3));
  world.rival_count = floorf(uniform(1, most_rivals + 1));
  scatter(world.me);
  scatter(world.coin);
  for (int rival = 0; rival < (int)world.rival_count; ++rival) {
    scatter(world.rivals[rival]);
    world.rivals[rival][2] = uniform(0.1F, 0.4F);
  }
  return world;
}

static void advance(World* world, const Move* move) {
  approach(world->me, move->run_to, move->effort * (world->ground == 1 ? 0.6F : 0.9F));
  world->heading = move->face;
  world->stamina += 0.05F * (1.3F - move->effort - world->stamina);
  if (distance(world->me, world->coin) < 1.5F) scatter(world->coin);
  for (int rival = 0; rival < (int)world->rival_count; ++rival)
    approach(world->rivals[rival], world->me, world->rivals[rival][2]);
  if (move->throw_at >= 0) scatter(world->rivals[(int)move->throw_at]);
  world->armed = move->throw_at < 0 && (world->armed != 0 || uniform(0, 1) < 0.1F) ? 1 : 0;
}

static Move teacher(const World* world) {
  int nearest = 0;
  for (int rival = 1; rival < (int)world->rival_count; ++rival) {
    if (distance(world->me, world->rivals[rival]) < distance(world->me, world->rivals[nearest]))
      nearest = rival;
  }
  const float* threat = world->rivals[nearest];
  const float gap = distance(world->me, threat);
  Move move = {.face = atan2f(threat[1] - world->me[1], threat[0] - world->me[0])};
  for (int axis = 0; axis < 2; ++axis)
    move.run_to[axis] = gap < 3 && world->armed == 0 ? 0 : world->coin[axis] + uniform(-0.5F, 0.5F);
  move.effort = 0.4F + 0.6F * world->stamina + uniform(-0.1F, 0.1F);
  move.stance = gap > 8 ? 0 : uniform(0, 1) < (world->ground == 2 ? 0.8F : 0.4F) ? 1 : 2;
  move.shout = gap < 5 && uniform(0, 1) < 0.2F ? 1 : 0;
  move.throw_at = world->armed != 0 && gap < 6 && uniform(0, 1) < 0.5F ? (float)nearest : -1;
  return move;
}

static void sense(us_agent agent, const World* world) {
  us_sense(agent, "me", world->me, 2);
  us_sense(agent, "coin", world->coin, 2);
  us_sense(agent, "heading", &world->heading, 1);
  us_sense(agent, "stamina", &world->stamina, 1);
  us_sense(agent, "armed", &world->armed, 1);
  us_sense(agent, "ground", &world->ground, 1);
  for (int rival = 0; rival < (int)world->rival_count; ++rival)
    us_sense_entity(agent, "rivals", world->rivals[rival], 3);
}

/* Shows the move to the agent, or reads the agent's into it. */
static void exchange(us_agent agent, Move* move, int teaching) {
  float* parts[] = {move->run_to, &move->effort, &move->face, &move->stance, &move->shout, &move->throw_at};
  for (size_t at = 0; at < sizeof parts / sizeof *parts; ++at) {
    const size_t count = at == 0 ? 2 : 1;
    need(teaching ? us_show(agent, actuators[at].name, parts[at], count)
                  : us_action(agent, actuators[at].name, parts[at], count));
  }
}

static void print_bits(const void* numbers, size_t bytes, char after) {
  for (size_t at = 0; at < bytes; at += sizeof(uint32_t)) {
    uint32_t bits = 0;
    memcpy(&bits, (const char*)numbers + at, sizeof bits);
    printf(at == 0 ? "%08x" : " %08x", (unsigned)bits);
  }
  putchar(after);
}

static void run(us_agent agent, int ticks, int teaching) {
  World world = new_world();
  for (int tick = 1; tick <= ticks; ++tick) {
    Move move = teaching ? teacher(&world) : (Move){.quality = 0};
    sense(agent, &world);
    if (!teaching) need(us_act(agent, &move.quality));
    exchange(agent, &move, teaching);
    if (teaching) {
      need(us_watch(agent));
    } else {
      print_bits(&world, sizeof world, ':');
      print_bits(&move, sizeof move, '\n');
    }
    advance(&world, &move);
    if (tick % episode_ticks != 0) continue;
    need(us_end_episode(agent));
    world = new_world();
  }
}

int main(int count, char** words) {
  us_policy policy;
  us_agent agent;
  us_agent_options options = {.tick_seconds = 0.1, .seed = 7};
  if (count == 3 && strcmp(words[1], "record") == 0) {
    const us_schema schema = {.sensors = sensors,
                              .sensor_count = sizeof sensors / sizeof *sensors,
                              .actuators = actuators,
                              .actuator_count = sizeof actuators / sizeof *actuators,
                              .origin = "me"};
    need(us_policy_create(&schema, &policy));
    need(us_journal_open(words[2], policy, &options.journal));
    need(us_agent_create(policy, &options, &agent));
    need(us_set_learning(agent, 0));
    run(agent, 3000, 1);
  } else if (count == 4 && strcmp(words[1], "learn") == 0) {
    need(us_policy_learn((const char* const*)words + 2, 1, &policy));
    need(us_policy_save(policy, words[3]));
  } else if (count == 4 && strcmp(words[1], "play") == 0) {
    need(us_policy_load(words[2], &policy));
    need(us_agent_create(policy, &options, &agent));
    need(us_set_difficulty(agent, strtof(words[3], NULL)));
    run(agent, 10000, 0);
  } else {
    fputs("usage: chase record JOURNAL | learn JOURNAL POLICY | play POLICY DIFFICULTY\n", stderr);
    return 2;
  }
  need(us_shutdown());
  return 0;
}
