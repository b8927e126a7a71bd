"""Plays one match of any game at random. For accounts and tournaments, see starters/.

Usage: python3 client.py [name] [game] [host] [port]
"""
import json
import random
import socket
import sys

DEFAULTS = [f"Python {random.randrange(10_000)}", "tictactoe", "127.0.0.1", "2324"]
name, game, host, port = sys.argv[1:] + DEFAULTS[len(sys.argv) - 1:]


def choose(view, legal):
    """Your strategy goes here: `view` is the board, and `legal` the actions that it allows."""
    if legal is None:  # Battleship's sea has too many actions to list.
        spent = {(shot["row"], shot["col"]) for shot in view["shots"]}
        sea = range(view["size"])
        legal = [{"type": "fire", "row": r, "col": c} for r in sea for c in sea if (r, c) not in spent]
    return random.choice(legal)


def send(**request):
    connection.sendall(json.dumps(request).encode() + b"\n")


try:
    connection = socket.create_connection((host, int(port)))
except OSError as error:
    sys.exit(f"Cannot reach {host}:{port}: {error}")

send(type="hello", id="hello", name=name, turns=True)
send(type="play", id="play", game=game)
for line in connection.makefile(encoding="utf-8"):
    message = json.loads(line)
    state = message.get("state", {})
    if message["type"] == "turn":  # After a refused move, another follows.
        send(type="act", action=choose(message["view"], message.get("legal")))
    elif message["type"] == "error" and "id" in message:
        sys.exit(message["message"])
    elif state.get("status") == "waiting" and state["seats"]["needsReady"]:
        send(type="ready")
    elif state.get("status") == "over":
        winners = [p["name"] for p in state["players"] if p["seat"] in state["result"]["winners"]]
        print(f"Winner: {', '.join(winners) or 'nobody'} ({state['result']['reason']})")
        break
else:
    sys.exit("The server closed the connection.")
