"""Learning which rules mean a relation, from models, seeds and labels."""
