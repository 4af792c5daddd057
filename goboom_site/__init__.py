"""The wiring of the site, and the little that spans all its apps."""
