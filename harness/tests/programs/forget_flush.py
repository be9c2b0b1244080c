"""Waits for the answer to a move that is still in its buffer. input() would flush it."""

import sys

sys.stdin.readline()
sys.stdin.readline()
print(1, 0, 1)
sys.stdin.readline()
