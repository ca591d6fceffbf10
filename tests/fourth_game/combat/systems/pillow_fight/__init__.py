"""The rules of a pillow fight."""
