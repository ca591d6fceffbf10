"""Reads a line of the notation as the inputs that it asks for. It reads only the line, the state and the seat.

`tokens` splits a line, `words` is the cursor that every reader takes, and `parser` has the table of command words.
It imports `rules` and `referee`.
"""
