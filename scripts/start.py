#!/usr/bin/env python3
"""Install Cardsite into .venv and run it, with samples if the site is empty."""

import argparse
import os
import sys

from environment import PYTHON, install

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, metavar="N", help="by default 8000")
    parser.add_argument("--host", metavar="H", help="by default 127.0.0.1; 0.0.0.0 lets other machines in")
    parser.parse_args()
    install()
    os.execv(PYTHON, [str(PYTHON), "-P", "-m", "cardsite", "serve", "--demo", *sys.argv[1:]])
