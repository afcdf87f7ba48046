"""Plays a Gymnasium environment for the command that started this, as `--environment` asks."""

import sys

import gymnasium

from understudy import Refusal
from understudy.gym.serving import serve


def main() -> None:
    try:
        with gymnasium.make(sys.argv[1]) as env:
            serve(env)
    except (Refusal, gymnasium.error.Error, ModuleNotFoundError) as failure:
        sys.exit(f"understudy: {failure}")


if __name__ == "__main__":
    main()
