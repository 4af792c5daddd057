"""The entry point of `python -m games.bots.training`."""

from games.bots.training.command import main

main()
