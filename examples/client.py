"""Plays one match of a turn-based game at random. Start your own client from this.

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
    return random.choice(legal)


def send(**request):
    connection.sendall(json.dumps(request).encode() + b"\n")


try:
    connection = socket.create_connection((host, int(port)))
except OSError as error:
    sys.exit(f"Cannot reach {host}:{port}: {error}")

send(type="hello", name=name)
send(type="play", game=game)
acting = False
for line in connection.makefile(encoding="utf-8"):
    message = json.loads(line)
    state = message.get("state", {})
    if message["type"] == "error" and message["code"] != "not_playing":
        sys.exit(message["message"])
    elif state.get("status") == "over":
        winners = [p["name"] for p in state["players"] if p["seat"] in state["result"]["winners"]]
        print(f"Winner: {', '.join(winners) or 'nobody'} ({state['result']['reason']})")
        break
    elif message["type"] in ("state", "update"):
        send(type="look", id="look")  # Its answer lists the legal actions.
    elif state.get("legal") and not acting:
        send(type="act", id="act", action=choose(state["view"], state["legal"]))
        acting = True
    elif message.get("id") == "act":
        acting = False
else:
    sys.exit("The server closed the connection.")
