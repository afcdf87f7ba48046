"""The judge of the learner: it plays every task, beside baselines that get the same inputs."""
