"""The exercises of the course, which ask only what their lesson showed."""
