class Belt:
    def __init__(self, size: int):
        self.size, self.items = size, []

    def put(self, x: int) -> None:
        if len(self.items) > self.size:
            self.items.pop(0)
        self.items.append(x)

    def take(self) -> int:
        return self.items.pop(0)
