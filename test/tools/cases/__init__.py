"""Takes IR shaders through the command-line tools, and checks what their comments state."""
