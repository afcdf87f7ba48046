"""Gymnasium, both ways. Importing this registers each game, as in `understudy/Soccer-v0`."""

import gymnasium

from understudy import Game
from understudy.gym.games import GameEnv
from understudy.gym.serving import serve
from understudy.gym.teaching import Player, RecordEpisodes, Sparring, schema_for

__all__ = ["GameEnv", "Player", "RecordEpisodes", "Sparring", "schema_for", "serve"]

for _game in Game.all():
    gymnasium.register(
        f"understudy/{_game.name.title()}-v0", "understudy.gym:GameEnv", kwargs={"game": _game.name}
    )
