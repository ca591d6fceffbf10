"""Answers to an arbiter's questions: why, what differs, and how lucky. It imports `narration` and `state`."""
