"""What a pickle may hold: its names, and how each object is made and written."""
