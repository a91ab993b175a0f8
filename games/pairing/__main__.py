"""Reads a `Question` as JSON, and prints the next round's pairs as JSON."""

import json
import sys

from games.pairing import Pair, Question, pair_round

asked = json.load(sys.stdin)
asked["rounds"] = [[Pair(*pair) for pair in pairs] for pairs in asked["rounds"]]
json.dump(pair_round(Question(**asked)), sys.stdout)
