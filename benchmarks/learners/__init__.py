"""Simulated learners with known faults. They practise as a user does, and dealing says what they are worth."""
