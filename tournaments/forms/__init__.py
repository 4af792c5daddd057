"""What organisers and entrants type and press."""
