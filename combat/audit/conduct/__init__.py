"""What an arbiter should know though it breaks no rule: rulings, undos, posts. It imports no other audit folder."""
