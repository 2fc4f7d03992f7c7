"""What a few verdicts on facts should teach, beside all that has been learned."""

import numpy as np

from relgraph.rules.ruleset import DEFAULT_THRESHOLD

_TRUST = 0.6
_ANCHORS = 10  # trust in the other facts together, for each rejection that no acceptance offsets


def verdict_evidence(
    verdicts: np.ndarray, believed: np.ndarray, is_asserted: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return each case's target and the trust in it. A verdict is 1 or 0, and NaN for none.

    Someone who only rejects has passed over the right facts. So the more one-sided the verdicts,
    the more firmly the unjudged facts hold their confidence.
    """
    is_rejected, is_accepted = verdicts == 0, verdicts == 1
    # A sure fact is more often wrong for a reason of its own than for its wording.
    doubt = np.where(believed > 0.5, 4 * believed * (1 - believed), 1.0)
    trust = _TRUST * (is_accepted + is_rejected * doubt)
    is_anchor = np.isnan(verdicts) & (believed >= DEFAULT_THRESHOLD) & is_asserted
    firmness = _ANCHORS * is_rejected.sum() / (1 + is_accepted.sum()) ** 2
    trust[is_anchor] = min(firmness / max(is_anchor.sum(), 1), _TRUST)
    return np.where(is_anchor, believed, verdicts), trust * is_asserted
