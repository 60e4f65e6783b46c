"""Runs a shader on the CPU before and after passes. It shares no code with the plugin."""
