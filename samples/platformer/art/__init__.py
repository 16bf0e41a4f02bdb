"""Makes the platformer's pictures and sounds."""
