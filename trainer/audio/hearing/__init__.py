"""Spoken answers: from the microphone, or a file, to what the user meant."""
