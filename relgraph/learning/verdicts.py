"""What a few verdicts on facts should teach, beside all that has been learned."""

import numpy as np

from relgraph.rules.ruleset import DEFAULT_THRESHOLD

_TRUST = 0.6
_ANCHORS = 10  # trust in the unjudged cases together, for each verdict that no other offsets


def verdict_evidence(
    verdicts: np.ndarray, believed: np.ndarray, is_asserted: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return each case's target and the trust in it. A verdict is 1 or 0, and NaN for none.

    Someone who only rejects has passed over the right facts, and someone who only accepts has not
    seen the matches below the threshold. So the more one-sided the verdicts, the more firmly the
    unjudged cases on the other side hold their confidence.
    """
    is_rejected, is_accepted = verdicts == 0, verdicts == 1
    rejected, accepted = is_rejected.sum(), is_accepted.sum()
    # A sure fact is more often wrong for a reason of its own than for its wording.
    doubt = np.where(believed > 0.5, 4 * believed * (1 - believed), 1.0)
    trust = _TRUST * (is_accepted + is_rejected * doubt)
    is_anchor, is_fact = np.isnan(verdicts) & is_asserted, believed >= DEFAULT_THRESHOLD
    trust += _shared(rejected / (1 + accepted) ** 2, is_anchor & is_fact)
    trust += _shared(accepted / (1 + rejected), (is_anchor & ~is_fact) * believed)
    return np.where(is_anchor, believed, verdicts), trust * is_asserted


def _shared(firmness: float, claims: np.ndarray) -> np.ndarray:
    """Share out the anchors' trust. None of them counts for more than a verdict."""
    return np.minimum(_ANCHORS * firmness * claims / (claims.sum() or 1), _TRUST)
