"""One module for each exercise. Its `points` says what the name of a point on a lesson's page means for this user."""
