#!/usr/bin/env python3
from cardsite.cli import main

if __name__ == "__main__":
    main()
