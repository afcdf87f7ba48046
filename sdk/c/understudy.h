/** @file
 * Understudy's C interface: teach a policy inside a running game, and let it play.
 *
 * Every call that can fail returns a status, and us_message() and us_error_code() then say why. Nothing
 * throws or ends the program. Text, including paths, is UTF-8, and is copied. A zeroed member of a struct
 * means its default. Any thread may use a policy or a journal; an agent belongs to one thread at a time. Do
 * not destroy a handle while another thread is using it.
 *
 * The child of a fork may go on with every policy and agent that no other thread was in a call on. A journal
 * stays the parent's. Unloading the library does what us_shutdown does; on Windows, it stays loaded. */
#ifndef UNDERSTUDY_H
#define UNDERSTUDY_H

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming, performance-enum-size): this is C.
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(UNDERSTUDY_BUILDING)
#define US_API __declspec(dllexport)
#elif defined(UNDERSTUDY_BUILDING)
#define US_API __attribute__((visibility("default")))
#else
#define US_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/** Raised whenever a program must be compiled again for the library. */
#define US_ABI_VERSION 1
US_API uint32_t us_abi_version(void);

typedef enum us_status {
  US_OK,
  US_REFUSED,      /**< Bad input, or a file that cannot be read or written. */
  US_STALE_HANDLE, /**< It was destroyed, or never made. */
  US_FAILED        /**< The system ran out of memory or threads. */
} us_status;

/** Why this thread's last failed call failed. It stays valid until the next one. */
US_API const char* us_message(void);

typedef enum us_error {
  US_ERROR_NONE,
  US_ERROR_INVALID,       /**< An argument, option or schema that makes no sense. */
  US_ERROR_BAD_SITUATION, /**< A sensor is missing, unknown or not finite. */
  US_ERROR_BAD_ACTION,    /**< Likewise for an actuator. */
  US_ERROR_OTHER_SCHEMA,  /**< Two things do not have the same sensors and actuators. */
  US_ERROR_FILE,          /**< It cannot be read or written. */
  US_ERROR_DAMAGED,       /**< Bytes that are cut short, changed or of another kind. */
  US_ERROR_TOO_NEW,       /**< A later version wrote it. */
  US_ERROR_WOULD_REPLACE, /**< Saving would lose what is there. */
  US_ERROR_IN_USE,        /**< Another recorder or process has the journal. */
  US_ERROR_LIMIT,         /**< It is larger than the library allows. */
  US_ERROR_STALE_HANDLE,
  US_ERROR_SYSTEM /**< No more memory or threads. */
} us_error;

/** What kind of failure that was. */
US_API us_error us_error_code(void);

/* ---- The host's say over threads and memory. None of this needs to be called. ---- */

/** Refits run in the background, on one low-priority thread for the whole process. */
typedef struct us_background {
  double share; /**< Of one core on average, at most 1; 0.1. */
  /** A refit learns from at most this many samples, or as many as the fit that it replaces; 7,000. The policy
   * keeps the rest. */
  uint64_t max_samples;
  int32_t paused;         /**< Stops the refit in progress, and begins none, but for deterministic_ticks. */
  int32_t host_runs_jobs; /**< No thread is started for it. Call us_run_background_job. */
} us_background;

/** It may be called at any time. NULL restores the defaults. */
US_API us_status us_set_background(const us_background* options);
/** Runs one job on this thread, which can take seconds. `ran`, which may be NULL, gets 0 if none was due.
 * Jobs also free what was destroyed. Several threads may call it. */
US_API us_status us_run_background_job(int32_t* ran);

/** Any thread may call these, until us_shutdown has returned. */
typedef struct us_allocator {
  void* (*allocate)(size_t size, void* user); /**< Aligned as by malloc, or NULL. */
  void (*release)(void* memory, void* user);
  void* user;
} us_allocator;

/** Refused once the library has allocated anything, so call it first. */
US_API us_status us_set_allocator(const us_allocator* allocator);

/** Destroys every handle, syncs and closes the journals, ends the library's threads and frees its memory. No
 * other thread may be in a call. The library can be used again afterwards. */
US_API us_status us_shutdown(void);

/** Handles are small values. All zeroes is no handle, and destroying that does nothing. */
typedef struct us_policy {
  uint64_t id;
} us_policy;
typedef struct us_journal {
  uint64_t id;
} us_journal;
typedef struct us_agent {
  uint64_t id;
} us_agent;
/** These two need no destroying. They suit every policy of the same schema, and are refused by any other. */
typedef struct us_sensor_handle {
  uint64_t id;
} us_sensor_handle;
typedef struct us_actuator_handle {
  uint64_t id;
} us_actuator_handle;

/* ---- Schemas. Lists of names are separated by '|', as in "stay|left|right". ---- */

typedef enum us_kind {
  US_NUMBER,
  US_CATEGORY,
  US_VECTOR,   /**< 2D or 3D as a sensor; any length as an actuator. */
  US_FLAG,     /**< Sensor: 0 or 1. */
  US_ARRAY,    /**< Sensor: a fixed count of numbers. */
  US_ENTITIES, /**< Sensor: a list with any count of rows, in any order. */
  US_BUTTON,   /**< Actuator: 0 or 1. */
  US_POINT,    /**< Actuator: a 2D or 3D position; NaN aims nowhere. */
  US_TARGET,   /**< Actuator: a row of an entity list; -1 is none. */
  US_POSITION, /**< Sensor: a vector that is an anchor, which actions may be relative to. */
  US_ANGLE,    /**< In radians. Values a full turn apart are the same. */
  US_DEGREES,  /**< Likewise. */
  US_MOVEMENT  /**< Actuator: a vector that moves the origin, and is learned through roll-outs. */
} us_kind;

typedef struct us_sensor {
  const char* name;
  us_kind kind;
  uint32_t size; /**< Of an array; or of a vector or position, where the default is 2. */
  const char* categories;
  const char* field_of; /**< An earlier entity list, if this is one of its fields. */
  uint32_t nearest;     /**< How many of a list's entities are told apart by distance; 4. */
  int32_t optional;     /**< It may go without a value. */
} us_sensor;

typedef struct us_actuator {
  const char* name;
  us_kind kind;
  uint32_t size;          /**< Of a vector or point; 2. */
  const char* categories; /**< The first is its rest value. */
  const char* list;       /**< That a target picks from. */
  const char* when;       /**< A flag sensor. While that is 0, the actuator rests. */
  float tolerance;        /**< Values this close count as the same. By default the learner picks it. */
} us_actuator;

/** A reflection under which the teacher would behave the same. */
typedef struct us_mirror {
  uint32_t axis;      /**< The component of vectors that flips: 0 is x. */
  float about;        /**< Where the mirror stands on that axis. */
  const char* negate; /**< Others that change sign: "spin|rivals.bearing". */
  const char* swap;   /**< Pairs that trade places: "turn.left|turn.right". */
} us_mirror;

typedef struct us_schema {
  const us_sensor* sensors;
  size_t sensor_count;
  const us_actuator* actuators;
  size_t actuator_count;
  const char* origin; /**< The position sensor that is the agent's own. */
  const char* zoom;   /**< Flags and categories to split on first, coarsest first. */
  const us_mirror* mirror;
  uint64_t max_samples; /**< Past this many the most redundant are dropped. By default all are kept. */
} us_schema;

/* ---- Policies. Those that learn, load or save take seconds: keep them off the game thread. ---- */

/** One that has been taught nothing. */
US_API us_status us_policy_create(const us_schema* schema, us_policy* policy);
/** Learns from journals, whose sensors are matched by name. */
US_API us_status us_policy_learn(const char* const* journals, size_t count, us_policy* policy);
US_API us_status us_policy_load(const char* path, us_policy* policy);
US_API us_status us_policy_from_bytes(const void* bytes, size_t size, us_policy* policy);
/** A new policy with the old one's teaching under a changed schema. It names a sensor that is missing. */
US_API us_status us_policy_conform(us_policy old, const us_schema* schema, us_policy* policy);
/** A new policy with the model alone: small, with no samples or labels, and deciding as the whole one does.
 */
US_API us_status us_policy_ship(us_policy whole, us_policy* policy);
/** Refuses to replace a file of another kind, or a policy whose teaching would be lost. One that was loaded
 * may replace its own file. If it fails, a file that was already there is untouched. */
US_API us_status us_policy_save(us_policy policy, const char* path);
/** The same, but it replaces whatever is there. */
US_API us_status us_policy_save_over(us_policy policy, const char* path);
/** Give the bytes back to us_free. */
US_API us_status us_policy_to_bytes(us_policy policy, void** bytes, size_t* size);
US_API void us_free(void* bytes);
US_API us_status us_policy_sample_count(us_policy policy, size_t* count);
US_API us_status us_find_sensor(us_policy policy, const char* name, us_sensor_handle* sensor);
US_API us_status us_find_actuator(us_policy policy, const char* name, us_actuator_handle* actuator);
/** Its agents go on working. When they are gone too, its refit is cancelled and it is freed in the
 * background.
 */
US_API us_status us_policy_destroy(us_policy policy);

/* ---- Journals: crash-safe recordings, which the command line and the viewer also read. ---- */

/** Starts one with the policy's schema, or resumes the one at the path. */
US_API us_status us_journal_open(const char* path, us_policy policy, us_journal* journal);
/** Waits until the disk has all that was handed over. This also happens by itself, twice a second. */
US_API us_status us_journal_sync(us_journal journal);
/** Syncs it. The file stays open for as long as an agent records to it. */
US_API us_status us_journal_destroy(us_journal journal);

/* ---- Agents. On each tick give every sensor, then call us_watch, us_correct or us_act. ---- */

typedef struct us_agent_options {
  /** Given this, the agent keeps its teacher's timing at any rate. Without it, ticks are recorded as 1/60. */
  double tick_seconds;
  uint64_t seed;
  us_journal journal;          /**< Gets every sample, marked with who drove. */
  uint32_t ticks_per_decision; /**< 1. Between decisions the last one is held. */
  /** For replays and lockstep games: a new fit arrives exactly this many ticks after it began. */
  uint32_t deterministic_ticks;
  float ask_below;   /**< The quality under which it wants a demonstration; 0.5. */
  int32_t likeliest; /**< Even where the teacher varied, do what he did most. */
} us_agent_options;

/** `options` may be NULL. Any number of agents may share a policy. */
US_API us_status us_agent_create(us_policy policy, const us_agent_options* options, us_agent* agent);
/** It never waits for learning. */
US_API us_status us_agent_destroy(us_agent agent);

/** What the agent senses, and what the teacher does, on this tick. A mistake in any of these five is reported
 * by the call that ends the tick, so their own status may be ignored. */
US_API us_status us_sense(us_agent agent, const char* sensor, const float* values, size_t count);
US_API us_status us_sense_category(us_agent agent, const char* sensor, const char* category);
/** Adds one entity, with its fields' values in order. */
US_API us_status us_sense_entity(us_agent agent, const char* list, const float* values, size_t count);
US_API us_status us_show(us_agent agent, const char* actuator, const float* values, size_t count);
US_API us_status us_show_category(us_agent agent, const char* actuator, const char* category);
/** The same with no look-up by name. A category's value is its index. */
US_API us_status us_sense_at(us_agent agent, us_sensor_handle sensor, const float* values, size_t count);
US_API us_status us_sense_entity_at(us_agent agent, us_sensor_handle list, const float* values, size_t count);
US_API us_status us_show_at(us_agent agent, us_actuator_handle actuator, const float* values, size_t count);

/** Each of these ends the tick, and forgets what was sensed and shown. */
/** The teacher drove, and the policy learns from it at once. */
US_API us_status us_watch(us_agent agent);
/** The teacher took over. What he showed outranks older teaching in this situation. */
US_API us_status us_correct(us_agent agent);
/** The policy drives. `quality`, which may be NULL, gets the chance that the teacher would have done the
 * same. A situation that is refused gets the rest action. After an agent's first few ticks it allocates
 * nothing. */
US_API us_status us_act(us_agent agent, float* quality);
/** Every agent acts, even if one fails; the first failure is returned. `qualities` may be NULL. */
US_API us_status us_act_all(const us_agent* agents, size_t count, float* qualities);

/** The last action that the policy chose. If the call fails, the values are 0 and the category is "". */
US_API us_status us_action(us_agent agent, const char* actuator, float* values, size_t count);
US_API us_status us_action_at(us_agent agent, us_actuator_handle actuator, float* values, size_t count);
/** The text lives as long as the agent. */
US_API us_status us_action_category(us_agent agent, const char* actuator, const char** category);

/** Call when the agent's run breaks: it scores, dies or is moved. */
US_API us_status us_end_episode(us_agent agent);
/** Whether its recent decisions were of low quality: the moment to ask the player to take over. */
US_API us_status us_wants_demonstration(us_agent agent, int32_t* wants);
typedef enum us_mode { US_IDLE, US_WATCHING, US_CORRECTING, US_ACTING } us_mode;

typedef struct us_report {
  us_mode mode;  /**< Which call drove the latest tick. It is idle between episodes. */
  float quality; /**< Of the latest us_act. */
  float difficulty;
  int32_t learning;
  int32_t wants_demonstration;
  uint64_t samples; /**< That its policy holds. */
} us_report;

/** How the agent stands, for a debugging display such as that of understudy_imgui.h. */
US_API us_status us_agent_report(us_agent agent, us_report* report);
/** Learns from every sample now, on all cores, which can take seconds. */
US_API us_status us_finish_learning(us_agent agent);
/** Drops the refit in progress, without waiting. Its samples go into the next, which more teaching begins. */
US_API us_status us_cancel_learning(us_agent agent);
/** While it is 0, us_watch and us_correct only record to the journal. */
US_API us_status us_set_learning(us_agent agent, int32_t on);

/** From -1, slow and loose, to 1, quick and steady; 0 is exactly the clone. Tuning widens the range. It may
 * change on any tick. */
US_API us_status us_set_difficulty(us_agent agent, float difficulty);
/** Sets the difficulty that keeps a match close, given how far the agent's side leads. A lead of `margin`,
 * such as one goal, gives -1, and trailing by as much gives 1. */
US_API us_status us_adapt_difficulty(us_agent agent, float lead, float margin);

/** For rollback netcode. The size is fixed for the agent's life, and neither call allocates. */
US_API us_status us_state_size(us_agent agent, size_t* size);
US_API us_status us_save_state(us_agent agent, void* bytes, size_t size);
US_API us_status us_restore_state(us_agent agent, const void* bytes, size_t size);

/* ---- Letting `understudy match`, `compare`, `tune` and `record` drive the game. ---- */

/** What the agent's side has just scored; less than 0 is a loss. Call it after the tick, and before
 * us_end_episode. It is what a match judges and tuning raises, and it goes to the agent's journal. */
US_API us_status us_reward(us_agent agent, float amount);
/** One of the game's further rewards, which a match reports and tuning may have as a goal. */
US_API us_status us_reward_named(us_agent agent, const char* name, float amount);

typedef struct us_game {
  us_agent agents[2];  /**< One for each side. A game that brings its own opponents has only the first. */
  const char* scripts; /**< Its own ways to play a side, as in "expert|novice". The first is the teacher. */
  const char* rewards; /**< Those that it gives besides the score. */
} us_game;

#define US_DRIVEN (-1)

typedef struct us_match {
  uint64_t seed; /**< All the match's chance should follow from this. */
  /** For each side, the index of the script that plays it and calls us_watch, or US_DRIVEN to call us_act. */
  int32_t scripts[2];
  int32_t wanted; /**< 0 if there is no match to play. */
} us_match;

/** Whether a command is driving the game, which should then skip its menus and not wait between ticks. */
US_API int32_t us_serving(void);
/** Ends any match in progress, and waits for the next. None is wanted once the command has finished, or if
 * there is no command. During a match the agents learn nothing and write no journal. What is shown to one
 * before us_act is taken as what the teacher would have done. Call these four from one thread. */
US_API us_status us_next_match(const us_game* game, us_match* match);
/** Adds another agent to a side, 0 or 1, for this match. */
US_API us_status us_join(us_agent agent, uint32_t side);
/** A game that can play only one match in a process calls this and exits. It is then started again. */
US_API us_status us_end_match(void);
/** Runs a command on a thread of this process, to drive this game. The words are those that would follow
 * `understudy`, without `--program`. If it fails, us_next_match says why. It needs the tools' library,
 * libunderstudy_command.so. */
US_API us_status us_start_command(const char* const* words, size_t count);

typedef enum us_reason_kind {
  US_UNFAMILIAR,  /**< The text is a sensor whose value the teaching never came near. */
  US_CHOICE,      /**< The text says how the actuator was decided; the amount is its quality. */
  US_ZOOM_LEVEL,  /**< The amount is the level. */
  US_INFLUENCE,   /**< The text is a sensor; the amount is its share. */
  US_ALTERNATIVE, /**< The text is a category or numbers; the amount is its share of the votes. */
  US_MOMENT       /**< The text is "recording/episode"; the amount is the time in it. */
} us_reason_kind;

typedef struct us_reason {
  us_reason_kind kind;
  const char* actuator; /**< "" for US_UNFAMILIAR. */
  const char* text;
  double amount;
} us_reason;

/** What lies behind the last tick's decision, or if the teacher drove, behind the policy's likeliest action.
 * The reasons live until the agent is next explained or is destroyed. It is not meant for every frame. */
US_API us_status us_explain(us_agent agent, const us_reason** reasons, size_t* count);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, readability-identifier-naming, performance-enum-size)
#endif
