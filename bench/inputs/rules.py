"""Rule models."""

import random


def random_model(size: int, seed: int) -> str:
    """One to three rules for each interaction, each with one to three sources anywhere."""
    draw = random.Random(seed)
    lines = ["model rules", "steps 300", "decay 0.3"]
    lines += [f"interaction a{i}:b{i} = {draw.choice([0, 0, 0.5, 1])}" for i in range(size)]
    lines.append("fix a0:b0 = 1 during 76..149")
    for target in range(1, size):
        for _ in range(draw.randint(1, 3)):
            sources = draw.sample(range(size), draw.randint(1, 3))
            condition = " & ".join(f"{'!' * (draw.random() < 0.2)}a{i}:b{i}" for i in sources)
            towards = int(draw.random() < 0.7)
            rate = draw.choice([0.6, 0.6, 0.3, 0.15])
            lines.append(f"rule {condition} -> a{target}:b{target} to {towards} at {rate}")
    return "\n".join(lines) + "\n"


def hub_model(rule_count: int) -> str:
    lines = ["model rules", "steps 300", "decay 0.3", "interaction hub:hub = 0"]
    for i in range(rule_count):
        lines.append(f"interaction a{i}:b{i} = {(i + 1) / (rule_count + 1)}")
        lines.append(f"rule a{i}:b{i} -> hub:hub to {i % 2} at 0.5")
    return "\n".join(lines) + "\n"
