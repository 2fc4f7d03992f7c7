"""Scoring facts, rules and entailment graphs against gold."""
