#!/usr/bin/env python
from goboom_site.cli import main

if __name__ == "__main__":
    main()
