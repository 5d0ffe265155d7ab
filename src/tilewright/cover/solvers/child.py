"""A solver's process: it answers each request with a line of JSON, and with null at the end."""

import importlib
import json
import os
import pickle
import sys


def serve() -> None:
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # solvers print from C++
    solver, system, threads = pickle.load(sys.stdin.buffer)
    module = importlib.import_module(f"tilewright.cover.solvers.{solver}")
    for ones in module.solutions(system, threads):
        print(json.dumps(ones), file=replies, flush=True)
        if not sys.stdin.buffer.read(1):
            return
    print("null", file=replies, flush=True)
