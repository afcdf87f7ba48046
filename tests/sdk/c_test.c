/* The C interface, from C. It also runs on Windows, and against the installed package. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <understudy.h>

static int failures;

static void report(int holds, int line, const char* claim) {
  if (holds) return;
  printf("line %d: not %s (last message: %s)\n", line, claim, us_message());
  ++failures;
}

#define CHECK(claim) report(claim, __LINE__, #claim)
#define OK(call) CHECK((call) == US_OK)
#define FAILS(call, status, words) CHECK((call) == (status) && strstr(us_message(), words) != NULL)
#define FAILS_AS(call, code) CHECK((call) != US_OK && us_error_code() == (code))

static const char journal_file[] = "le\xc3\xa7on \xe4\xb8\x80.journal";
static const char policy_file[] = "le\xc3\xa7on \xe4\xb8\x80.policy";

static const us_sensor sensors[] = {{.name = "heat", .kind = US_NUMBER},
                                    {.name = "armed", .kind = US_FLAG},
                                    {.name = "foes", .kind = US_ENTITIES},
                                    {.name = "offset", .kind = US_VECTOR, .field_of = "foes"},
                                    {.name = "wind", .kind = US_NUMBER, .optional = 1}};
static const us_actuator actuators[] = {{.name = "fan", .kind = US_CATEGORY, .categories = "off|on"},
                                        {.name = "aim", .kind = US_TARGET, .list = "foes", .when = "armed"}};
static const us_schema schema = {sensors, 4, actuators, 2};

/* The foe in row `nearer` is the nearer. */
static void sense(us_agent agent, float heat, int nearer) {
  us_sense(agent, "heat", &heat, 1);
  us_sense(agent, "armed", &(float){1}, 1);
  for (int foe = 0; foe < 2; ++foe) us_sense_entity(agent, "foes", (float[]){foe == nearer ? 1 : 6, 0}, 2);
}

static int fan_is(us_agent agent, const char* wanted) {
  const char* fan;
  return us_action_category(agent, "fan", &fan) == US_OK && strcmp(fan, wanted) == 0;
}

static void check_it_has_learned(us_policy policy) {
  us_agent agents[2];
  float qualities[2];
  for (int hot = 0; hot < 2; ++hot) {
    OK(us_agent_create(policy, NULL, &agents[hot]));
    sense(agents[hot], hot ? 35 : 5, hot);
  }
  OK(us_act_all(agents, 2, qualities));
  for (int hot = 0; hot < 2; ++hot) {
    float aim;
    OK(us_action(agents[hot], "aim", &aim, 1));
    CHECK(fan_is(agents[hot], hot ? "on" : "off") && aim == (float)hot && qualities[hot] > 0.7F);
    OK(us_agent_destroy(agents[hot]));
  }
}

static us_policy record_and_learn(void) {
  us_policy live, learned, second;
  us_journal journal, rival;
  us_agent agent;
  OK(us_policy_create(&schema, &live));
  OK(us_journal_open(journal_file, live, &journal));
  FAILS(us_journal_open(journal_file, live, &rival), US_REFUSED, "another recorder");
  OK(us_agent_create(live, &(us_agent_options){.journal = journal}, &agent));
  OK(us_journal_destroy(journal));
  for (int tick = 0; tick < 600; ++tick) {
    const int heat = rand() % 40, nearer = rand() % 2;
    sense(agent, (float)heat, nearer);
    us_show_category(agent, "fan", heat > 20 ? "on" : "off");
    us_show(agent, "aim", &(float){(float)nearer}, 1);
    OK(us_watch(agent));
    if (tick % 60 == 59) OK(us_end_episode(agent));
  }
  OK(us_finish_learning(agent));
  OK(us_agent_destroy(agent));
  check_it_has_learned(live);

  size_t count;
  OK(us_policy_learn((const char*[]){journal_file}, 1, &learned));
  CHECK(us_policy_sample_count(learned, &count) == US_OK && count >= 600 && count % 600 == 0);
  FAILS(us_policy_learn(NULL, 0, &second), US_REFUSED, "");
  OK(us_policy_destroy(live));
  return learned;
}

static void save_and_load(us_policy policy) {
  us_policy loaded;
  void* bytes;
  size_t size;
  OK(us_policy_save_over(policy, policy_file));
  for (int time = 0; time < 2; ++time) OK(us_policy_save(policy, policy_file));
  FAILS(us_policy_save(policy, journal_file), US_REFUSED, "us_policy_save_over");
  OK(us_policy_load(policy_file, &loaded));
  check_it_has_learned(loaded);
  OK(us_policy_to_bytes(policy, &bytes, &size));
  OK(us_policy_from_bytes(bytes, size, &loaded));
  check_it_has_learned(loaded);
  FAILS(us_policy_from_bytes(bytes, size / 2, &loaded), US_REFUSED, "cut short");
  CHECK(loaded.id == 0);
  us_free(bytes);
  OK(us_policy_ship(policy, &loaded));
  CHECK(us_policy_sample_count(loaded, &size) == US_OK && size == 0);
  check_it_has_learned(loaded);
  FAILS(us_policy_load("missing.policy", &loaded), US_REFUSED, "missing.policy");
}

static void change_the_sensors(us_policy policy) {
  const us_sensor reordered[] = {sensors[4], sensors[2], sensors[3], sensors[1], sensors[0]};
  us_policy changed;
  OK(us_policy_conform(policy, &(us_schema){reordered, 5, actuators, 2}, &changed));
  check_it_has_learned(changed);
  const us_sensor more[] = {sensors[0], sensors[1], sensors[2], sensors[3], {.name = "damp"}};
  FAILS(us_policy_conform(policy, &(us_schema){more, 5, actuators, 2}, &changed), US_REFUSED, "damp");
  FAILS(us_policy_create(&(us_schema){sensors, 1, actuators, 2}, &changed), US_REFUSED, "foes");
  FAILS(us_policy_create(NULL, &changed), US_REFUSED, "NULL");
}

static void explain_and_correct(us_agent agent) {
  const us_reason* reasons;
  size_t count;
  sense(agent, 35, 0);
  OK(us_act(agent, NULL));
  OK(us_explain(agent, &reasons, &count));
  int by_heat = 0, moments = 0;
  for (const us_reason* reason = reasons; reason < reasons + count; ++reason) {
    by_heat +=
        reason->kind == US_INFLUENCE && !strcmp(reason->actuator, "fan") && !strcmp(reason->text, "heat");
    moments += reason->kind == US_MOMENT;
  }
  CHECK(by_heat == 1 && moments > 0);

  sense(agent, 35, 0);
  us_show_category(agent, "fan", "off");
  OK(us_correct(agent));
  sense(agent, 35, 0);
  CHECK(us_act(agent, NULL) == US_OK && fan_is(agent, "off"));
}

static void refuse_bad_situations(us_agent agent) {
  for (int fault = 0; fault < 5; ++fault) {
    float quality, aim;
    sense(agent, 30, 1);
    CHECK(us_act(agent, NULL) == US_OK && fan_is(agent, "on"));
    if (fault > 0) sense(agent, fault == 1 ? NAN : fault == 2 ? INFINITY : 30, 1);
    if (fault == 3) us_sense(agent, "heat", NULL, 1);
    if (fault == 4) us_sense(agent, "heater", &(float){1}, 1);
    FAILS(us_act(agent, &quality), US_REFUSED, "heat");
    OK(us_action(agent, "aim", &aim, 1));
    CHECK(fan_is(agent, "off") && aim == -1 && quality == 0);
  }
}

static void refuse_stale_handles(us_policy policy) {
  us_agent old, young;
  const char* fan;
  OK(us_agent_create(policy, NULL, &old));
  OK(us_agent_destroy(old));
  /* Enough to come round to its slot again. */
  do {
    OK(us_agent_create(policy, NULL, &young));
  } while ((young.id - old.id) % 65536 != 0 && us_agent_destroy(young) == US_OK);
  FAILS(us_act(old, NULL), US_STALE_HANDLE, "stale");
  FAILS(us_agent_destroy(old), US_STALE_HANDLE, "stale");
  FAILS(us_action_category(old, "fan", &fan), US_STALE_HANDLE, "stale");
  CHECK(fan[0] == 0);
  FAILS(us_watch((us_agent){policy.id}), US_STALE_HANDLE, "stale");
  FAILS(us_watch((us_agent){0}), US_STALE_HANDLE, "stale");
  OK(us_agent_destroy((us_agent){0}));

  sense(young, 30, 0);
  FAILS(us_act_all((us_agent[]){old, young}, 2, NULL), US_STALE_HANDLE, "agent 0");
  OK(us_policy_destroy(policy));
  CHECK(fan_is(young, "on"));
  FAILS(us_policy_save(policy, policy_file), US_STALE_HANDLE, "stale");
  OK(us_agent_destroy(young));
}

/* He looks where he faces, which is always near half a turn. */
static void learn_an_angle(us_kind kind, float turn) {
  const us_sensor facing = {.name = "facing", .kind = kind};
  const us_actuator look = {.name = "look", .kind = kind};
  us_policy policy;
  us_agent agent;
  OK(us_policy_create(&(us_schema){&facing, 1, &look, 1}, &policy));
  OK(us_agent_create(policy, NULL, &agent));
  for (int tick = 0; tick < 300; ++tick) {
    const float angle = turn * (0.4F + 0.002F * (float)(rand() % 100));
    us_sense(agent, "facing", &angle, 1);
    us_show(agent, "look", &angle, 1);
    OK(us_watch(agent));
  }
  OK(us_finish_learning(agent));
  float looked;
  us_sense(agent, "facing", &(float){-0.45F * turn}, 1);
  OK(us_act(agent, NULL));
  OK(us_action(agent, "look", &looked, 1));
  CHECK(looked > 0.54F * turn && looked < 0.56F * turn);
  OK(us_agent_destroy(agent));
  OK(us_policy_destroy(policy));
}

static void act_by_handles(us_policy policy) {
  us_sensor_handle heat, armed, foes;
  us_actuator_handle fan;
  us_agent agent;
  float chosen;
  OK(us_find_sensor(policy, "heat", &heat));
  OK(us_find_sensor(policy, "armed", &armed));
  OK(us_find_sensor(policy, "foes", &foes));
  OK(us_find_actuator(policy, "fan", &fan));
  OK(us_agent_create(policy, NULL, &agent));
  us_sense_at(agent, heat, &(float){35}, 1);
  us_sense_at(agent, armed, &(float){1}, 1);
  us_sense_entity_at(agent, foes, (float[]){1, 0}, 2);
  OK(us_act(agent, NULL));
  CHECK(us_action_at(agent, fan, &chosen, 1) == US_OK && chosen == 1);

  sense(agent, 35, 0);
  us_show_at(agent, fan, &(float){7}, 1);
  FAILS_AS(us_watch(agent), US_ERROR_BAD_ACTION);
  us_sense_at(agent, (us_sensor_handle){0}, &chosen, 1);
  FAILS(us_act(agent, NULL), US_REFUSED, "handle");
  FAILS_AS(us_act_all(&agent, 1, NULL), US_ERROR_BAD_SITUATION);
  FAILS(us_find_sensor(policy, "fan", &heat), US_REFUSED, "'fan'");
  OK(us_agent_destroy(agent));
  FAILS_AS(us_act(agent, NULL), US_ERROR_STALE_HANDLE);
  FAILS_AS(us_policy_save(policy, journal_file), US_ERROR_WOULD_REPLACE);
  FAILS_AS(us_policy_load(journal_file, &policy), US_ERROR_DAMAGED);
  FAILS_AS(us_policy_load("missing.policy", &policy), US_ERROR_FILE);
}

static void run_the_jobs(void) {
  us_policy policy;
  us_agent agent;
  int32_t ran;
  size_t count;
  OK(us_shutdown());
  FAILS(us_set_background(&(us_background){.share = 2}), US_REFUSED, "share");
  OK(us_set_background(&(us_background){.share = 1, .host_runs_jobs = 1}));
  OK(us_policy_create(&schema, &policy));
  OK(us_agent_create(policy, NULL, &agent));
  for (int tick = 0; tick < 60; ++tick) {
    if (tick == 30) {
      OK(us_cancel_learning(agent));
      CHECK(us_run_background_job(&ran) == US_OK && !ran);
    }
    OK(us_set_learning(agent, tick < 40));
    sense(agent, (float)tick, 0);
    OK(us_watch(agent));
  }
  CHECK(us_run_background_job(&ran) == US_OK && ran);
  CHECK(us_policy_sample_count(policy, &count) == US_OK && count == 40);
  OK(us_set_background(NULL));
}

int main(void) {
  CHECK(us_abi_version() == US_ABI_VERSION);
  const us_policy policy = record_and_learn();
  save_and_load(policy);
  change_the_sensors(policy);
  act_by_handles(policy);
  us_agent agent;
  OK(us_agent_create(policy, NULL, &agent));
  OK(us_set_difficulty(agent, 0));
  FAILS(us_set_difficulty(agent, 2), US_REFUSED, "from -1 to 1");
  FAILS(us_adapt_difficulty(agent, 0, 0), US_REFUSED, "margin");
  refuse_bad_situations(agent);
  explain_and_correct(agent);
  OK(us_agent_destroy(agent));
  refuse_stale_handles(policy);
  learn_an_angle(US_ANGLE, 6.2831853F);
  learn_an_angle(US_DEGREES, 360);
  run_the_jobs();
  printf("%d failures\n", failures);
  return failures != 0;
}
