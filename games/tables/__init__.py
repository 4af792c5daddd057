"""All that changes a table: opening it, seating, play, rounds, clocks, presence and talk."""
