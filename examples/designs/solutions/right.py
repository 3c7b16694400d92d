class Belt:
    """Holds up to `size` items. When it is full, the oldest falls off."""

    def __init__(self, size: int):
        self.items = deque(maxlen=size)

    def put(self, x: int) -> None:
        self.items.append(x)

    def take(self) -> int:
        return self.items.popleft()
