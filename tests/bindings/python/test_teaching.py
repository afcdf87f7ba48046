import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import understudy
from understudy import Actuator, Agent, Journal, Mirror, Policy, Recording, Refusal, Schema, Sensor

SCHEMA = Schema(
    [
        Sensor.number("side"),
        Sensor.flag("armed"),
        Sensor.number("wind").made_optional(),
        Sensor.entities("foes", [Sensor.position("at")]),
    ],
    [
        Actuator.category("turn", ["none", "left", "right"]),
        Actuator.category("gear", [0, 2, 3]),
        Actuator.target("aim", "foes").when("armed"),
        Actuator.point("go"),
    ],
    mirror=Mirror(axis=0, negate=["side"], swap=[("turn.left", "turn.right")]),
)


def lesson(steps=400):
    random = np.random.default_rng(1)
    for _ in range(steps):
        side, foes = random.uniform(0, 10), random.uniform(-9, 9, (3, 2))
        nearest = np.linalg.norm(foes, axis=1).argmin()
        action = {"turn": "right" if side > 3 else "none", "gear": 3, "aim": nearest, "go": foes[nearest]}
        yield {"side": side, "armed": True, "foes": foes}, action


LEFT = {"side": -8, "armed": np.True_, "wind": None, "foes": [[7, 7], [1, 2]]}


def check_has_learned(policy):
    action, quality = Agent(policy).act(LEFT)
    assert (action["turn"], action["gear"], action["aim"]) == ("left", 3, 1)
    assert action["go"].dtype == np.float32
    np.testing.assert_allclose(action["go"], [1, 2], atol=0.3)
    assert quality > 0.3


@pytest.mark.parametrize(("kind", "turn"), [("angle", 2 * np.pi), ("degrees", 360)])
def test_an_angle_is_the_same_a_full_turn_on(kind, turn):
    schema = Schema([getattr(Sensor, kind)("facing")], [getattr(Actuator, kind)("look")])
    assert schema.sensors[0].kind == schema.actuators[0].kind == kind
    angles = np.random.default_rng(1).uniform(0.4, 0.6, 300) * turn
    recording = Recording(schema)
    recording.add_episode([{"facing": angle} for angle in angles], [{"look": angle} for angle in angles])
    action, _ = Agent(Policy.learn(recording)).act({"facing": -0.45 * turn})
    assert action["look"] == pytest.approx(0.55 * turn, abs=0.01 * turn)


def test_a_shipped_policy_plays_without_samples():
    recording = Recording(SCHEMA)
    recording.add_episode(*map(list, zip(*lesson(), strict=True)))
    shipped = Policy.from_bytes(Policy.learn(recording).shipped().to_bytes())
    assert shipped.sample_count == 0
    check_has_learned(shipped)


def test_record_learn_save_and_act(tmp_path):
    journal = Journal(tmp_path / "a.journal", SCHEMA)
    agent = Agent(Policy(SCHEMA), journal=journal)
    for situation, action in lesson():
        agent.watch(situation, action)
    agent.end_episode()
    agent.finish_learning()
    journal.close()
    check_has_learned(agent.policy)

    Recording.load(tmp_path / "a.journal").save(tmp_path / "a.h5")
    Policy.learn(Recording.load(tmp_path / "a.h5")).save(tmp_path / "a.policy")
    policy = Policy.from_bytes(Policy.load(tmp_path / "a.policy").to_bytes())
    check_has_learned(policy)
    why = policy.explain(LEFT)["actuators"]["turn"]
    assert max(why["sensors"], key=why["sensors"].get) == "side"
    assert why["moments"][0]["mirrored"]


def test_a_policy_replaces_teaching_only_when_told_to(tmp_path):
    def taught(count):
        recording = Recording(SCHEMA)
        recording.add_episode(*zip(*lesson(count), strict=True))
        return Policy.learn(recording)

    path = tmp_path / "a.policy"
    taught(40).save(path)
    Policy.load(path).save(path)
    with pytest.raises(Refusal, match="replace=True"):
        taught(20).save(path)
    assert Policy.load(path).sample_count == 40
    taught(20).save(path, replace=True)
    assert Policy.load(path).sample_count == 20


def test_a_minari_folder_loads(tmp_path):
    recording = Recording(Schema([Sensor.array("observations", 1)], [Actuator.vector("actions", 1)]))
    recording.add_episode([{"observations": [0.5]}] * 3, [{"actions": [0.25]}] * 3)
    recording.save(tmp_path / "a.h5")
    command = Path(__file__).parents[3] / "build/bin/understudy"
    subprocess.run([command, "export", "a.h5", "--format", "minari", "-o", "a-v0"], cwd=tmp_path, check=True)
    (episode,) = Recording.load(tmp_path / "a-v0").episodes
    assert list(episode.actuator_arrays["actions"].flat) == [0.25] * 3


def test_a_folder_of_arrays_loads_without_its_empty_demonstration(tmp_path):
    for name, action in {"a": 0, "b": 2}.items():
        np.savez(tmp_path / name, obs=np.ones((3, 2)), actions=[action] * 3)
    (tmp_path / "unplayed.demo").touch()
    assert [episode.actions[0] for episode in Recording.load(tmp_path).episodes] == [
        {"actions": 0},
        {"actions": 2},
    ]
    assert len(Recording.load(tmp_path / "a.npz").episodes) == 1


def test_a_recording_gives_back_what_went_in(tmp_path):
    situations, actions = zip(*lesson(20), strict=True)
    recording = Recording(SCHEMA)
    recording.add_episode(situations, actions, labels={"coach": "é"})
    recording.save(tmp_path / "a.h5")
    with pytest.raises(Refusal, match="replace=True"):
        Recording(SCHEMA).save(tmp_path / "a.h5")

    (episode,) = Recording.load(tmp_path / "a.h5").episodes
    assert episode.labels == {"coach": "é"}
    assert [action["turn"] for action in episode.actions] == [action["turn"] for action in actions]
    assert episode.situations[5]["wind"] is None
    np.testing.assert_allclose(episode.situations[5]["foes"], situations[5]["foes"], rtol=1e-6)
    np.testing.assert_allclose(episode.actuator_arrays["go"], [action["go"] for action in actions], rtol=1e-6)
    assert episode.sensor_arrays["side"].shape == (20, 1)


def test_episodes_and_situations_are_read_like_lists_and_outlive_their_recording():
    situations, actions = zip(*lesson(20), strict=True)
    recording = Recording(SCHEMA)
    recording.add_episode(situations, actions, tick_seconds=1)
    first = recording.episodes[-1]
    seen = first.situations
    for _ in range(50):
        recording.add_episode(situations[:1], actions[:1])
    assert len(recording.episodes) == 51
    del recording
    assert [each["side"] for each in seen[-2:]] == pytest.approx([each["side"] for each in situations[-2:]])
    assert first.times == list(range(20))
    assert np.array(first.rewards).shape == (20,)
    with pytest.raises(IndexError):
        seen[20]


def test_the_host_runs_the_refits_and_an_agent_can_only_record():
    understudy.set_background(host_runs_jobs=True, share=1)
    try:
        agent = Agent(Policy(SCHEMA))
        for step, (situation, action) in enumerate(lesson(50)):
            agent.learning = step < 30
            agent.watch(situation, action)
        assert agent.policy.sample_count == 30
        assert understudy.run_background_job()
    finally:
        understudy.set_background()


def test_a_refusal_has_a_code(tmp_path):
    with pytest.raises(Refusal) as missing:
        Policy.load(tmp_path / "none.policy")
    with pytest.raises(Refusal) as empty:
        Agent(Policy(SCHEMA)).act({})
    assert (missing.value.code, empty.value.code) == ("file", "bad_situation")


WRITER = """
import understudy
recording = understudy.record("soccer", "buckland", minutes=0.2)
input("ready\\n")
recording.save("a.h5")
"""


def test_of_programs_that_save_to_one_name_at_once_only_one_succeeds(tmp_path):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    writers = [
        subprocess.Popen([sys.executable, "-c", WRITER], cwd=tmp_path, text=True, **pipes) for _ in range(4)
    ]
    for writer in writers:
        assert writer.stdout.readline() == "ready\n"
    for writer in writers:
        print(file=writer.stdin, flush=True)
    assert sum("replace=True" in writer.communicate()[1] for writer in writers) == 3
    assert Recording.load(tmp_path / "a.h5").sample_count > 0


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"side": np.nan}, "side"),
        ({"side": np.inf}, "side"),
        ({"side": None}, "side"),
        ({"side": "far"}, "side"),
        ({"side": [1, 2]}, "side"),
        ({"sied": 1}, "sied"),
        ({"foes": [1, 2]}, "foes"),
        ({"foes": [[1, 2, 3]]}, "foes"),
    ],
)
def test_a_bad_situation_is_refused_by_name_and_play_goes_on(change, named):
    agent = Agent(Policy(SCHEMA))
    with pytest.raises(Refusal, match=named):
        agent.act(LEFT | change)
    assert agent.act(LEFT) == (SCHEMA.rest_action, 0)


def test_a_clone_plays_matches():
    clone = Policy.learn(understudy.record("soccer", "long-ball", minutes=3))
    series = understudy.match(clone, "chasers", matches=2)
    assert series.goal_share > 0.6
    assert list(np.sum(series.scores, axis=0)) == series.goals
    assert series.statistics["passes"][0] > 0
    with pytest.raises(Refusal, match="nobody"):
        understudy.match(clone, "nobody")
