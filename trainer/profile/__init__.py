"""One user's typed settings, and the charts, systems and rules that they have saved."""
