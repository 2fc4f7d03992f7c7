"""Find the relations that a text holds, for a user who has described none."""
