"""The table: whole rounds, with quizzes between them."""
