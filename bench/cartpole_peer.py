"""Prints the mean return of Stable-Baselines3's PPO on CartPole. Arguments: STEPS SEED ROUND EPISODES."""

import sys

import gymnasium
import torch
from stable_baselines3 import PPO

steps, seed, round_steps, episodes = map(int, sys.argv[1:])
torch.set_num_threads(1)
model = PPO("MlpPolicy", "CartPole-v1", n_steps=round_steps, seed=seed).learn(steps)
environment = gymnasium.make("CartPole-v1")
total = 0.0
for episode in range(episodes):
    observation, _ = environment.reset(seed=episode)
    over = False
    while not over:
        action = model.predict(observation, deterministic=True)[0]
        observation, reward, terminated, truncated, _ = environment.step(action)
        total, over = total + float(reward), terminated or truncated
print(total / episodes)
