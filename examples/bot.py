#!/usr/bin/env python3
"""A Yahtzee bot: it keeps its commonest face, and takes the box with the most points.

Give it a command of the game's, such as: bot.py play, bot.py host, bot.py join LINK
"""
import json
import subprocess
import sys


def choose(turn):
    dice = turn["dice"]
    if not dice:
        return {"move": "roll"}
    best = max(turn["boxes"], key=lambda box: box["points"])
    commonest = max(dice, key=lambda face: (dice.count(face), face))
    keep = [position for position, face in enumerate(dice) if face == commonest]
    if turn["rolls_left"] > 0 and len(keep) < 5 and best["points"] < 25:
        return {"move": "roll", "keep": keep}
    return {"move": "score", "box": best["box"]}


command = ["yahtzee", *sys.argv[1:], "--json"]
game = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
for line in game.stdout:
    event = json.loads(line)
    if event["event"] == "turn":
        print(json.dumps({"step": event["step"], **choose(event)}), file=game.stdin, flush=True)
    else:
        print(line, end="", flush=True)
sys.exit(game.wait())
