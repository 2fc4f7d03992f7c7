"""Newswires set tickers and names in angle brackets."""

MARKS = r"<[A-Z0-9.\- ]{1,12}>|[<>]"  # a ticker, or a bracket
BRACKETED_NAME = r"<([A-Z][\w.,&'()/-]*(?:\s+[\w.,&'()/-]+){1,9})>"
