"""What the console's keys do at each moment."""
