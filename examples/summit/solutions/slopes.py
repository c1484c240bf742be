"""The summit is the first post after which the trail falls."""


def height(post: int) -> int:
    print("?", post, flush=True)
    return int(input())


def falls_after(post: int) -> bool:
    return height(post) > height(post + 1)


low, high = 1, int(input())
while low < high:
    middle = (low + high) // 2
    low, high = (low, middle) if falls_after(middle) else (middle + 1, high)
print("!", low)
