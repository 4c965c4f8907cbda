"""What does saving a line, with new scores, cost the server?

python -m benchmarks.save [--saves N]
"""
