#!/usr/bin/env python3
import sys

from resumide.cli import main

if __name__ == "__main__":
    sys.exit(main())
