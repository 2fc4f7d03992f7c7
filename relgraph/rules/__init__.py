"""Rules: their patterns, their induction from text and their matching."""
