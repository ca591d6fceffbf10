"""Turns a line into entries: drafts them through the referee, then stores them."""
