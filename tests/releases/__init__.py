"""The two promises, checked against what each release left. See docs/developing.md."""
