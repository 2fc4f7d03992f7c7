"""Apply rules to text: match, weigh the cues, and join entities across documents."""
