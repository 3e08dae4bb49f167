"""The settings in a history: their shapes, what users make, and how two histories' settings are joined."""
