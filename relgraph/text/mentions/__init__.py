"""The names, values and pronouns of a sentence."""
