"""What `.ci/windows` needs besides the suite itself: the tests to skip, and those that drive Wine from Linux."""
