"""What goes to an arbiter and what he does with it: receipts, exports, audits and comparisons. It imports `fight`."""
