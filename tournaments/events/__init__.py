"""All that changes an event: entries, running it, results and corrections."""
