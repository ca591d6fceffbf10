"""Reads a line of the notation as the inputs that it asks for."""
