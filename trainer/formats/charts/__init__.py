"""Users' charts, however they are laid out."""
