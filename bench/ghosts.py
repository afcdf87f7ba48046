"""Learned football players against real ones, and against scripted ones."""

import argparse
import subprocess
import tempfile
from pathlib import Path

from common import DATA, PROGRAMS, ROOT, Json, print_table, understudy

NFL = DATA / "nfl"
CHECKS = (NFL / "highlights" / "check", NFL / "big-data-bowl" / "2019")
MODELS = {
    "learned": "Learned",
    "learned_drawn": "Drawn",
    "cover": "Cover",
    "zone": "Zone",
    "constant_velocity": "Constant velocity",
}
PLAYS = [
    play
    for play in sorted((ROOT / "examples" / "plays").glob("*.play.json"))
    if not play.name.startswith("cover-")
]
COVERAGES = ("cover-1", "cover-2", "cover-3", "cover-4")


def learned(folder: str, roles: str) -> Path:
    policy = Path(folder) / f"{roles}.policy"
    understudy("learn", NFL / "highlights" / "learn", "--role", roles, "-o", policy)
    return policy


def error(model: Json) -> str:
    return f"{model['mean_error']:.2f} ({model['final_error']:.2f})"


def report_alone(defence: Path) -> None:
    rows = []
    for tracking in CHECKS:
        result = understudy("ghost", defence, tracking)
        models = result["models"]
        ratio = models["learned"]["mean_error"] / models["cover"]["mean_error"]
        rows.append(
            [tracking.name, str(result["players"]), *(error(models[key]) for key in MODELS), f"{ratio:.2f}"]
        )
    print_table(["Plays", "Defenders", *MODELS.values(), "Learned / cover"], rows)


def report_together(defence: Path) -> None:
    def coverage(figures: Json) -> list[str]:
        return [f"{figures[key]:.2f}" for key in ("separation", "target_separation", "uncovered")]

    rows = []
    for tracking in CHECKS:
        result = understudy("ghost", defence, tracking, "--together")
        rows.append([f"{tracking.name}, {result['plays']} passes", "Real", "", *coverage(result["real"])])
        for key, name in MODELS.items():
            rows.append(["", name, error(result["models"][key]), *coverage(result["models"][key])])
    print_table(["Plays", "Defence", "Error", "Separation", "Of the target", "Uncovered"], rows)


def report_offence(offence: Path) -> None:
    rows = []
    for tracking in CHECKS:
        for who, options in (("Receivers", ["--role", "WR,TE"]), ("Ball carriers", ["--carriers"])):
            result = understudy("ghost", offence, tracking, *options)
            errors = [error(result["models"][key]) for key in ("learned", "constant_velocity")]
            rows.append([tracking.name, who, str(result["players"]), *errors])
    print_table(["Plays", "Who", "Players", "Learned", "Constant velocity"], rows)


def report(_options: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        defence = learned(folder, "DB,LB")
        report_alone(defence)
        report_together(defence)
        report_offence(learned(folder, "RB,WR,TE"))


def report_playbook(defence: Path) -> None:
    rows = []
    passes = []
    for play in PLAYS:
        against = [word for each in (*COVERAGES, defence) for word in ("--against", each)]
        spreads = understudy("run", play, *against, "--times", 400)["defences"]
        passes += [] if spreads[-1]["runs"] else [spreads[-1]]
        cells = [
            f"{spread['yards_per_play']:.1f}"
            + ("" if spread["runs"] else f" ({spread['completions'] / (400 - spread['sacks']):.0%})")
            for spread in spreads
        ]
        rows.append([play.name.removesuffix(".play.json"), *cells])
    print_table(["Play", *COVERAGES, "Learned"], rows)
    yards, plays, sacks, caught = (
        sum(spread[key] for spread in passes) for key in ("yards_per_play", "plays", "sacks", "completions")
    )
    print(
        f"Passes against it: {yards / len(passes):.1f} yd, {caught / (plays - sacks):.0%} complete, {sacks / plays:.1%} sacks\n"
    )


def drives_row(offence: str | Path, defence: str | Path) -> list[str]:
    match = understudy("match", offence, defence, "--game", "football", "--matches", 100)
    dropbacks = match["plays"] - match["runs"]
    shares = [
        f"{match[key] / dropbacks:.0%}" if dropbacks else ""
        for key in ("completions", "interceptions", "sacks")
    ]
    sides = ["learned" if isinstance(side, Path) else side for side in (offence, defence)]
    return [*sides, f"{match['yards_per_play']:.1f}", *shares, f"{match['goal_share']:.2f}"]


def report_plays(_options: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        defence = learned(folder, "DB,LB")
        report_playbook(defence)
        defences: list[str | Path] = ["man", "zone", defence]
        offences: list[str | Path] = ["passing", "running", learned(folder, "RB,WR,TE")]
        rows = [drives_row(offence, defence) for offence in offences for defence in defences]
    print_table(
        ["Offence", "Defence", "Yards a play", "Complete", "Intercepted", "Sacked", "Drives that score"], rows
    )


def report_football(_options: argparse.Namespace) -> None:
    passes = [play for play in PLAYS if '"throw"' in play.read_text()]
    with tempfile.TemporaryDirectory() as folder:
        program = PROGRAMS / "bench_football"
        subprocess.run(
            [program, NFL / "highlights" / "learn", CHECKS[1], learned(folder, "DB,LB"), *passes], check=True
        )
