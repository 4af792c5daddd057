"""The games app: the rules, the bots, tables and their live pages, histories and ratings."""
