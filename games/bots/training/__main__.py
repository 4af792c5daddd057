from games.bots.training.command import main

main()
