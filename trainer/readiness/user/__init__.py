"""Players who could have given the answers of a sample."""
