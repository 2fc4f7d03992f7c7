"""Logistic regression over named features."""

from collections.abc import Mapping, Sequence

Weights = dict[str, float]
BIAS = "bias"


def log_odds(weights: Weights, features: Mapping[str, float]) -> float:
    return weights[BIAS] + sum(weights.get(name, 0.0) * value for name, value in features.items())


def fit(
    examples: Sequence[Mapping[str, float]],
    labels: Sequence[bool],
    shares: Sequence[float] | None = None,
) -> Weights:
    """Return the weights that best predict the labels; `shares` weighs the examples."""
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    vectorizer = DictVectorizer(sparse=False)
    model = LogisticRegression(max_iter=1000)
    model.fit(vectorizer.fit_transform(examples), labels, sample_weight=shares)
    weights = dict(zip(vectorizer.feature_names_, model.coef_[0], strict=True))
    weights[BIAS] = model.intercept_[0]
    return {name: round(float(weight), 4) for name, weight in weights.items()}
