"""What a pillow fight's log holds."""
