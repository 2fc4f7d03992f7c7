"""The steps from text to facts, and the table that says when each is out of date."""
