"""Entailment engines and graph optimisers (Eichler et al. 2017)."""
