"""Log-odds as a probability, without the time that importing SciPy takes."""

import math

_LEAST_LOG_ODDS = -700.0  # `exp` overflows a little beyond


def sigmoid(log_odds: float) -> float:
    return 1 / (1 + math.exp(-max(log_odds, _LEAST_LOG_ODDS)))


def log_odds(probability: float) -> float:
    """Certainty counts as one chance in a million."""
    bounded = min(max(probability, 1e-6), 1 - 1e-6)
    return math.log(bounded / (1 - bounded))
