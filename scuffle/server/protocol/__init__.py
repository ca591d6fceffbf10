"""How a request is admitted, read, answered and described. It knows no route, and may import `services`."""
